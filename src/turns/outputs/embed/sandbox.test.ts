import { expect, test } from 'vitest';
import { run } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

test.each([
  [18790, ['load/sandbox-unreachable']],
  [18791, []],
])('a failed request to port %d counts only against a widget that was sent there', (port, expected) => {
  const traffic = new Traffic()
    .frames(run('r', '[embed ref="a" /]'))
    .call('canvas.document.view', { docId: 'a' }, { html: '<p>', sandboxPort: 18790 })
    .http(`http://127.0.0.1:${port}/mcp-app-sandbox`, 0, { via: 'frame', error: 'net::ERR_CONNECTION_REFUSED' });
  expect(loud(traffic.turn)).toEqual(expected);
});

const sent = (traffic) => traffic.call('canvas.document.view', { docId: 'a' }, { html: '<p>', sandboxPort: 18790 });
const refused = (traffic, more) =>
  traffic.http('http://127.0.0.1:18790/mcp-app-sandbox', 0, { via: 'frame', error: 'net::ERR_CONNECTION_REFUSED', ...more });

test.each([
  ['a later drawing was dropped before its request', (traffic) => sent(refused(sent(traffic))), ['load/sandbox-unreachable']],
  [
    'it was reported before the HTML',
    (traffic) => sent(refused(traffic, { time: traffic.time + 50 })),
    ['load/sandbox-unreachable'],
  ],
  ['it was made before the HTML', (traffic) => sent(refused(traffic)), []],
])('a refused request to the sandbox, when %s', (_, then, expected) => {
  expect(loud(then(new Traffic().frames(run('r', '[embed ref="a" /]'))).turn)).toEqual(expected);
});

test.each([
  ['Widget sandbox host is unavailable. Retry', 'failed', ['load/sandbox-unreachable']],
  ['gateway not connected Retry', 'unknown', []],
])('the page’s alert %j is put down to the sandbox only if it says so', (alert, outcome, codes) => {
  const traffic = sent(new Traffic().send('r').frames(run('r', '[embed ref="a" /]')));
  const { turn } = traffic.view('r', [{ entryId: 'r-reply', frames: [{ id: 'a', title: '', alert }] }]);
  expect([turn.embeds[0].outcome, loud(turn)]).toEqual([outcome, codes]);
});

const FRAME = { src: 'http://127.0.0.1:18790/mcp-app-sandbox', sandbox: 'allow-scripts' };

test.each([
  ['its frame', FRAME, 'shown', 'A frame with sandbox “allow-scripts”.'],
  ['its frame and a notice', { ...FRAME, alert: 'Script error' }, 'shown', 'A frame with sandbox “allow-scripts”.'],
  ['an empty place', {}, 'shown', 'The page drew it.'],
  ['an error', { alert: 'Not connected' }, 'unknown', 'In place of its frame, the page says “Not connected”.'],
])('a widget that has run, and for which the page now shows %s', (_, drawn, outcome, note) => {
  const traffic = sent(new Traffic().send('r').frames(run('r', '[embed ref="a" /]')));
  for (const size of [undefined, { width: 600, height: 160, contentHeight: 160 }])
    traffic.add({ kind: 'widget', embed: 'a', runId: 'r', load: '1', size });
  const { turn } = traffic.view('r', [{ entryId: 'r-reply', frames: [{ id: 'a', title: '', ...drawn }] }]);
  expect([turn.embeds[0].outcome, turn.embeds[0].trail.at(-1).note, loud(turn)]).toEqual([
    outcome,
    expect.stringContaining(note),
    [],
  ]);
});
