import { expect, test } from 'vitest';
import { exportAll } from '../../../files/write/export-capture.ts';
import { CAPABILITY, request, response, run } from '../../../testing/frames.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';
import { replay } from '../../turn-log.ts';

const PATH = '/__openclaw__/canvas/documents/a/index.html';
const renews = (traffic) => traffic.frames(request('renew', 'plugin.surface.refresh', { surface: 'canvas' }));
const SAME = response('renew', { pluginSurfaceUrls: { canvas: `http://127.0.0.1:18789/__openclaw__/cap/${CAPABILITY}` } });
const NEW = response('renew', { pluginSurfaceUrls: { canvas: 'http://127.0.0.1:18789/__openclaw__/cap/another' } });
const refuses = (traffic, more) => traffic.http(`/__openclaw__/cap/${CAPABILITY}${PATH}`, 401, { via: 'frame', ...more });

test.each([
  ['during its renewal', (traffic) => refuses(renews(traffic)), 'unknown', []],
  ['just after its renewal', (traffic) => refuses(renews(traffic).frames(NEW), { time: traffic.time + 500 }), 'unknown', []],
  [
    'long after its renewal',
    (traffic) => refuses(renews(traffic).frames(NEW), { time: traffic.time + 60_000 }),
    'failed',
    ['load/unauthorized'],
  ],
  ['after a renewal that changed nothing', (traffic) => refuses(renews(traffic).frames(SAME)), 'failed', ['load/unauthorized']],
  ['before its renewal', (traffic) => renews(refuses(traffic)), 'failed', ['load/unauthorized']],
  [
    'long after a renewal went unanswered',
    (traffic) => refuses(renews(traffic), { time: traffic.time + 60_000 }),
    'failed',
    ['load/unauthorized'],
  ],
])('a capability that is refused %s', (_, then, outcome, codes) => {
  const { events } = then(new Traffic().frames(run('r', `[embed url="${PATH}" /]`)));
  for (const log of [events, exportAll(events).events]) {
    const [turn] = replay(log).turns();
    expect([turn.embeds[0].outcome, loud(turn)]).toEqual([outcome, codes]);
  }
});

test('the alarm is taken back when the renewal is reported after the refusal', () => {
  const traffic = new Traffic().frames(run('r', `[embed url="${PATH}" /]`));
  const log = replay(refuses(traffic, { time: traffic.time + 50 }).events);
  expect(loud(log.turns()[0])).toEqual(['load/unauthorized']);
  log.add({ ...renews(traffic).events.at(-1), key: traffic.events.length });
  expect(loud(log.turns()[0])).toEqual([]);
});

test('a redirect is awaited to its end, and is unknown only if that never comes', () => {
  const traffic = new Traffic().frames(run('r', `[embed url="${PATH}" /]`));
  traffic.http(`/__openclaw__/cap/${CAPABILITY}${PATH}`, 302, { via: 'frame', redirect: 'http://127.0.0.1:18789/sign-in' });
  expect([traffic.turns(traffic.time)[0].status, traffic.turn.status]).toEqual(['waiting', 'unknown']);
});
