import { expect, test } from 'vitest';
import { assistant, run, user } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';

const block = { type: 'attachment', attachment: { kind: 'document', label: 'a.csv', artifactId: 'a' } };
const delivered = () =>
  new Traffic()
    .send('r')
    .frames(run('r', 'MEDIA:out/a.csv'))
    .history(user('r'), assistant('r', [block]));
const draws = (traffic, text, blocked) => traffic.view('r', [{ cards: [{ name: 'a.csv', text: `a.csv ${text}`, blocked }] }]);
const fails = (traffic) => draws(traffic, 'Unavailable Retry', true);
const works = (traffic) => draws(traffic, 'Open', false);
const checks = (traffic) => draws(traffic, 'Checking...', true);
const drops = (traffic) => traffic.add({ kind: 'socket', socket: 'socket-1', state: 'closed', url: '', code: 1006 });
const reconnects = (traffic) => traffic.reconnect();

test.each([
  ['while the page is connected', [fails], ['delivery/failed']],
  ['while its socket is down', [drops, fails], []],
  ['while its socket is down, and is drawn again before it heals', [drops, fails, reconnects, fails], []],
  ['again, after it had healed', [drops, fails, reconnects, works, fails], ['delivery/failed']],
  ['only in its looks, while an older page checks the file', [checks], []],
])('what is said of a delivered file whose card fails %s', (_, steps, expected) => {
  const traffic = delivered();
  for (const step of steps) step(traffic);
  expect(loud(traffic.turn)).toEqual(expected);
});
