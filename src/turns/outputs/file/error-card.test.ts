import { expect, test } from 'vitest';
import { exportAll } from '../../../files/write/export-capture.ts';
import { assistant, run, SESSION, user } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';
import { replay } from '../../turn-log.ts';

const block = { type: 'attachment', attachment: { kind: 'document', label: 'a.csv', artifactId: 'a' } };
const delivered = (traffic = new Traffic()) =>
  traffic
    .send('r')
    .frames(run('r', 'MEDIA:out/a.csv'))
    .history(user('r'), assistant('r', [block]));
const draws = (traffic, text, blocked) => traffic.view('r', [{ cards: [{ name: 'a.csv', text: `a.csv ${text}`, blocked }] }]);
const fails = (traffic) => draws(traffic, 'Unavailable Retry', true);
const works = (traffic) => draws(traffic, 'Open', false);
const checks = (traffic) => draws(traffic, 'Checking...', true);
const leavesAfter = (seconds) => (traffic) =>
  traffic.add({ kind: 'page', origin: 'http://127.0.0.1:18789', time: traffic.time + seconds * 1000 });
const showsAfter =
  (seconds, ...sessionKeys) =>
  (traffic) =>
    traffic.add({ kind: 'screen', sessionKeys, time: traffic.time + seconds * 1000 });
const OTHER = 'agent:main:other';
const drops = (traffic) => traffic.add({ kind: 'socket', socket: 'socket-1', state: 'closed', url: '', code: 1006 });
const reconnects = (traffic) => traffic.reconnect();

test.each([
  ['while the page is connected', [fails], ['delivery/failed']],
  ['while its socket is down', [drops, fails], []],
  ['while its socket is down, and is drawn again before it heals', [drops, fails, reconnects, fails], []],
  ['again, after it had healed', [drops, fails, reconnects, works, fails], ['delivery/failed']],
  ['only in its looks, while an older page checks the file', [checks], []],
  ['a moment before the page is left', [fails, leavesAfter(1)], []],
  ['long before the page is left', [fails, leavesAfter(10)], ['delivery/failed']],
  ['in the next page too', [fails, leavesAfter(1), reconnects, fails], ['delivery/failed']],
  ['a moment before another session is opened', [fails, showsAfter(1, OTHER)], []],
  ['long before another session is opened', [fails, showsAfter(10, OTHER)], ['delivery/failed']],
  ['a moment before another session opens beside it', [fails, showsAfter(1, OTHER, SESSION)], ['delivery/failed']],
  ['on the return to its session too', [fails, showsAfter(1, OTHER), showsAfter(1, SESSION), fails], ['delivery/failed']],
])('what is said of a delivered file whose card fails %s', (_, steps, expected) => {
  const traffic = delivered();
  for (const step of steps) step(traffic);
  expect(loud(traffic.turn)).toEqual(expected);
  expect(loud(replay(exportAll(traffic.events).events).turns()[0]), 'in an export').toEqual(expected);
});

test.each([
  ['was opened among missed events', [{ kind: 'gap', cause: 'paused', count: 9 }], []],
  ['had been replaced', [], ['delivery/failed']],
  [
    'had been replaced since events were missed',
    [
      { kind: 'gap', cause: 'paused', count: 9 },
      { kind: 'socket', socket: 'socket-1', state: 'open', url: '' },
    ],
    ['delivery/failed'],
  ],
])('what is said of a card that fails after the closing of a socket that %s', (_, before, expected) => {
  const traffic = new Traffic();
  for (const event of before) traffic.add(event);
  fails(delivered(traffic).add({ kind: 'socket', socket: 'other', state: 'closed', url: '', code: 1006 }));
  expect(loud(traffic.turn)).toEqual(expected);
});
