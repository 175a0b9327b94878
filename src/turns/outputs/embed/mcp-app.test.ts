import { expect, test } from 'vitest';
import { pausedGap } from '../../../events/lines.ts';
import { exportAll } from '../../../files/write/export-capture.ts';
import { appCalls, appSays, appWith, connectedApp, drawApp, LOCKED } from '../../../testing/mcp.ts';
import { codes, loud } from '../../../testing/traffic.ts';
import { replay } from '../../turn-log.ts';

const EVAL = { entry: { type: 'blocked', text: 'eval', detail: 'script-src' } };
const withoutProse = ({ events }) => replay(exportAll(events, { prose: false }).events).turns()[0];

test('an App that connects is ok, although it has tried eval', () => {
  const traffic = appSays(connectedApp(), EVAL);
  expect(traffic.turn).toMatchObject({
    status: 'ok',
    embeds: [{ handshake: { length: 2 }, console: { entries: [EVAL.entry] } }],
  });
  expect(withoutProse(traffic).findings).toEqual([]);
});

test('a script that needed eval is told what to do', () => {
  const { turn } = appSays(appSays(connectedApp(), EVAL), { entry: { type: 'exception', text: 'Uncaught EvalError: Refused' } });
  expect(turn.findings).toMatchObject([{ code: 'widget/script-error', advice: expect.stringContaining('no eval') }]);
});

test('an App that has not connected is awaited, then unknown, and an error once the page gives up', () => {
  const traffic = appWith();
  const [soon] = traffic.turns(traffic.time + 17_000);
  expect(soon.status).toBe('waiting');
  expect(traffic.turns(soon.waitsUntil)[0].status).toBe('unknown');
  appSays(traffic, { entry: { type: 'exception', text: 'Uncaught ReferenceError' } });
  expect(loud(drawApp(traffic, 'Timed out').turn)).toEqual(['widget/app-not-connected', 'widget/script-error']);
});

test('a capture that does not list handshakes says nothing against an App', () => {
  const { events } = appWith();
  expect(replay(events.map(({ ofApp: _, ...event }) => event)).turns()[0].status).toBe('ok');
});

test('each call is listed with its answer, and each way of failing is one finding', () => {
  const traffic = appCalls(connectedApp(), { ok: true, payload: { structuredContent: { total: 9 } } });
  expect(traffic.turn.status).toBe('ok');
  appCalls(appCalls(traffic, LOCKED), LOCKED);
  appCalls(traffic, { ok: false, error: { message: 'MCP tool "refresh" is not app-callable' } });
  expect(traffic.turn.embeds[0].calls).toMatchObject([
    { name: 'refresh', args: { year: 2026 }, result: { structuredContent: { total: 9 } }, failed: false, took: 1 },
    { failed: true },
    { failed: true },
    { failed: true, error: expect.stringContaining('app-callable') },
  ]);
  expect(traffic.turn.findings).toMatchObject([
    { message: '“sales__chart” called refresh, which failed: “database is locked”' },
    { advice: expect.stringContaining('_meta.ui.visibility') },
  ]);
  expect(codes(withoutProse(traffic))).toEqual(codes(traffic.turn));
});

test.each([
  [LOCKED, 'unknown'],
  [{ ok: true, payload: {} }, 'ok'],
])('a call during a pause takes the tick away only if it failed', (answer, status) => {
  const traffic = connectedApp();
  traffic.time += 100_000;
  const [gap] = pausedGap(appCalls(traffic, answer).events.splice(-2));
  expect(traffic.add({ ...gap, time: traffic.time, since: traffic.time - 2 }).turn.status).toBe(status);
});

test('a blocked fetch is listed once, and is an error if nothing catches it', () => {
  const blocked = { entry: { type: 'blocked', text: 'https://example.com/rows', detail: 'connect-src' } };
  const traffic = appSays(appSays(connectedApp(), blocked), blocked);
  expect(traffic.turn.findings).toMatchObject([{ code: 'widget/blocked-resource', severity: 'warning' }]);
  appSays(traffic, { entry: { type: 'rejection', text: 'TypeError: Failed to fetch' } });
  expect(traffic.turn.findings).toMatchObject([{ code: 'widget/blocked-resource', severity: 'error' }]);
  expect(traffic.turn.embeds[0].console.entries).toHaveLength(1);
  expect(codes(withoutProse(traffic))).toEqual(['widget/blocked-resource']);
});
