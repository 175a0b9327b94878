import { expect, test } from 'vitest';
import { eventsOf } from '../../../files/capture-format.ts';
import { exportAll } from '../../../files/write/export-capture.ts';
import { reportOf } from '../../../files/write/report.ts';
import { reportText } from '../../../files/write/report-text.ts';
import { painter } from '../../../files/write/terminal.ts';
import { run } from '../../../testing/frames.ts';
import { appSays, connectedApp } from '../../../testing/mcp.ts';
import { loud, Traffic } from '../../../testing/traffic.ts';
import { replay } from '../../turn-log.ts';

const SIZE = { width: 600, height: 160, contentHeight: 160 };
const LOOK = { text: 'Nine builds', width: 600, height: 160, faults: [], pending: false, partial: false };
const BLANK = { ...LOOK, text: '', faults: [{ cause: 'empty', element: 'div#root', style: '' }] };
const LOGGED = { entry: { type: 'error', text: 'No rows' } };

function widget(first, ...reports) {
  const traffic = new Traffic()
    .send('r')
    .frames(run('r', '[embed ref="a" /]'))
    .call('canvas.document.view', { docId: 'a' }, { html: '<p>' });
  for (const report of [first, { size: SIZE }, ...reports])
    traffic.add({ kind: 'widget', embed: 'a', runId: 'r', load: '1', ...report });
  return traffic;
}
const looked = (...reports) => widget({ expectsLook: true }, ...reports);

test.each([
  ['a healthy look', [{ look: LOOK }], 'ok', []],
  ['no look', [], 'unknown', []],
  ['a look that never settles', [{ look: { ...LOOK, pending: true } }], 'unknown', []],
  ['a blank look', [{ look: BLANK }], 'warning', ['widget/blank']],
  ['a blank look that fixes itself', [{ look: BLANK }, { look: LOOK }], 'ok', []],
  [
    'a blank look after a script’s error',
    [{ entry: { type: 'exception', text: 'Oops' } }, { look: BLANK }],
    'error',
    ['widget/script-error'],
  ],
  ['a logged error', [LOGGED, { look: LOOK }], 'warning', ['widget/logged-error']],
  ['content that scrolls in its frame', [{ size: { ...SIZE, contentHeight: 900 } }, { look: LOOK }], 'ok', []],
])('a widget with %s, also in an export without prose', (_, reports, status, found) => {
  const { turn, events } = looked(...reports);
  const capture = exportAll(events, { prose: false });
  for (const each of [turn, replay(eventsOf(capture)).turns()[0]]) expect([each.status, loud(each)]).toEqual([status, found]);
  expect(JSON.stringify(capture)).not.toMatch(/builds|#root/);
});

test('a capture from before looks says so, and keeps its verdicts', () => {
  const { events } = widget({}, LOGGED);
  expect(reportOf(events).turns[0].status).toBe('ok');
  expect(reportText(reportOf(events), painter(false))).toContain('What was visible in it was not recorded');
  expect(widget({}, { size: { ...SIZE, contentHeight: 900 } }).turn.status).toBe('warning');
});

test('a redraw that the page drops before it has settled does not undo the look before it', () => {
  const traffic = looked({ look: LOOK });
  for (const report of [{ expectsLook: true }, { size: SIZE }, { look: { ...BLANK, faults: [], pending: true } }])
    traffic.add({ kind: 'widget', embed: 'a', runId: 'r', load: '2', ...report });
  expect(traffic.turn).toMatchObject({ status: 'ok', embeds: [{ look: { text: 'Nine builds' } }] });
});

test('an App gets no tick for what it showed before its tool’s result', () => {
  const traffic = appSays(connectedApp(), { expectsLook: true, look: { ...LOOK, text: 'Budget: $0' } });
  traffic.add({ kind: 'app-message', embed: 'mcp-app-1', from: 'host', method: 'ui/notifications/tool-result' });
  expect(traffic.turn).toMatchObject({ status: 'unknown', unknowns: [{ code: 'unknown/look' }] });
  expect(appSays(traffic, { look: LOOK }).turn).toMatchObject({ status: 'ok', embeds: [{ look: { text: 'Nine builds' } }] });
});

test('an App that is never sent its tool’s result is unknown, and ok once it is', () => {
  const message = (from, name) => ({ kind: 'app-message', embed: 'mcp-app-1', from, method: `ui/notifications/${name}` });
  const traffic = appSays(connectedApp(), { expectsLook: true, look: LOOK }).add(message('app', 'initialized'));
  expect(traffic.turn).toMatchObject({ status: 'unknown', unknowns: [{ code: 'unknown/widget-data' }] });
  expect(appSays(traffic.add(message('host', 'tool-result')), { look: LOOK }).turn.status).toBe('ok');
});
