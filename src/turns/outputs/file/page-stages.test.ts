import { expect, test } from 'vitest';
import { assistant, imageBlock, run, stored } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

const GAP = { kind: 'gap', cause: 'paused', count: 9 };
const sends = (traffic) => traffic.send('r');
const pauses = (traffic) => traffic.add(GAP);

test.each([
  ['with no gap', [sends], ['load/failed']],
  ['with a gap before its prompt was sent', [pauses, sends], ['load/failed']],
  ['with a gap that may hide a request for its block', [sends, pauses], []],
])('an older page’s one request for a picture fails, %s', (_, steps, expected) => {
  const traffic = new Traffic('2026.7.1');
  for (const step of steps) step(traffic);
  const copy = { model: 'gateway-injected', idempotencyKey: 'r:assistant-media', __openclaw: { id: 'copy' } };
  traffic
    .frames(run('r', 'MEDIA:/tmp/a.png'), stored(assistant('r', [imageBlock('a.png')], copy)))
    .http('/__openclaw__/assistant-media?source=/tmp/a.png', 502);
  expect(loud(traffic.turn)).toEqual(expected);
});

test('a file that a policy blocks is not also blamed on the network', () => {
  const block = imageBlock('a.png');
  const traffic = new Traffic().send('r').frames(run('r', 'MEDIA:out/a.png'), stored(assistant('r', [block])));
  const elementFails = () => traffic.http(block.url, 0, { via: 'element', error: 'the element could not load it' });
  expect(loud(elementFails().turn)).toEqual(['load/failed']);
  traffic.add({ kind: 'csp', directive: 'img-src', url: traffic.events.at(-1).url });
  expect(loud(elementFails().turn)).toEqual(['load/blocked-request']);
});

test.each([
  ['text/plain; charset=utf-8', /^Write the whole picture/],
  ['text/html', /^Check .* a proxy forwards/],
])('a thumbnail’s 404 in %s has its own remedy', (contentType, advice) => {
  const block = imageBlock('a.png');
  const traffic = new Traffic().send('r').frames(run('r', 'MEDIA:out/a.png'), stored(assistant('r', [block])));
  const { findings } = traffic.http(block.url.replace(/full$/, 'thumbnail'), 404, { contentType }).turn;
  expect(findings).toMatchObject([{ code: 'load/not-found', advice: expect.stringMatching(advice) }]);
});
