import { expect, test } from 'vitest';
import { agent, assistant, errorBlock, refusal, request, run, text, user } from '../../testing/frames.ts';
import { called } from '../../testing/mcp.ts';
import { Traffic } from '../../testing/traffic.ts';
import { exportAll } from './export-capture.ts';
import { specOf } from './spec.ts';

const SIZE = { size: { width: 600, height: 160, contentHeight: 160 } };
const THROWS = { entry: { type: 'exception', text: 'Oops' } };
const said = (reply) => new Traffic().send('r').frames(run('r', reply));
const widget = (...reports) =>
  reports.reduce(
    (traffic, report) => traffic.add({ kind: 'widget', embed: 'a', runId: 'r', load: '1', ...report }),
    said('[embed ref="a" /]').call('canvas.document.view', { docId: 'a' }, { html: '<button>' }),
  );
const refused = (status) =>
  said('[embed ref="a" /]')
    .frames(request('1', 'canvas.document.view', { docId: 'a' }), refusal('1', 'unavailable'))
    .http('/__openclaw__/canvas/documents/a/index.html', status, { asked: true });
const stores = (code) => said('MEDIA:out/a.png').history(user('r'), assistant('r', [errorBlock('a.png', code)]));
const failedMessage = () =>
  said('Sent.').frames(
    agent('r', 'tool', { phase: 'start', name: 'message', toolCallId: 'c', args: { action: 'send', message: '' } }),
    agent('r', 'tool', {
      phase: 'result',
      name: 'message',
      toolCallId: 'c',
      isError: true,
      result: { content: [text('empty text')] },
    }),
  );
const specFor = (traffic) => specOf(exportAll(traffic.events));

test.each([
  ['a widget that throws after a click', () => widget({}, SIZE, THROWS), /the click or the wait.*chat\.embed/],
  ['a wrong manifest', () => refused(200), /manifest\.json/],
  ['a file that failed for its content', () => stores('delivery-failed'), /the real out\/a\.png/],
  ['a plugin’s lost file', () => called('plot', { details: { mediaUrl: '/data/a.png' } }), /the call of plot/],
  ['a doubled reply', () => said('Noted.').history(user('r'), assistant('r', 'Noted. Noted.')), /in the gateway, a proxy/],
])('the spec of %s fails at a marked step', (_, traffic, step) => {
  expect(/^\s*supply\((.*)\);$/m.exec(specFor(traffic()))?.[1]).toMatch(step);
});

test.each([
  ['a widget that throws as it loads', () => widget({}, THROWS, SIZE), /"a": "<button>"/],
  ['a document that is not there', () => refused(404), /\/\/ "a":/],
  ['a file that is not there', () => stores('file-not-found'), /\/\/ "out\/a\.png"/],
  ['a failed message call', failedMessage, /name: "message"/],
  ['an unclosed embed', () => said('[embed ref="a"]'), /^\s*"a": '<p>Stand-in/m],
])('the spec of %s has all that it needs', (_, traffic, part) => {
  expect(specFor(traffic())).toMatch(part);
  expect(specFor(traffic())).not.toContain('supply(');
});
