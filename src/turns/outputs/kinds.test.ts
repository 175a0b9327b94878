import { expect, test } from 'vitest';
import { eventsOf } from '../../files/capture-format.ts';
import { exportAll } from '../../files/write/export-capture.ts';
import { withDiagramsParsed } from '../../normalizer/diagrams/parsed.ts';
import { parseInNode } from '../../playwright/parse-diagram.ts';
import { agent, event, request, run, SESSION } from '../../testing/frames.ts';
import * as kinds from '../../testing/kinds.ts';
import { called } from '../../testing/mcp.ts';
import { codes, Traffic } from '../../testing/traffic.ts';
import { headlineOf } from '../headline.ts';
import { replay } from '../turn-log.ts';

const outcomes = ({ outputs }, wanted) => outputs.flatMap(({ kind, outcome }) => (kind === wanted ? outcome : []));
const THROWS = { type: 'exception', text: 'Boom' };
const onBoard = (...entries) => kinds.loadsOnBoard(kinds.pinned({ embed: 'pinned-1' }), '1', ...entries);

test('each diagram has its own receipt, and a broken one its line and fix', async () => {
  const traffic = kinds.withDiagrams(['graph LR\nA["Go (now)"]', 'drawn'], ['graph LR\nA[Go (now)]', 'error']);
  const turn = await withDiagramsParsed(() => traffic.turn, parseInNode);
  expect(outcomes(turn, 'diagram')).toEqual(['delivered', 'failed']);
  expect(turn.findings).toMatchObject([
    { basis: 'observed', message: expect.stringContaining('Line 2'), fix: { text: 'A["Go (now)"]' } },
  ]);
}, 60_000);

test.each([
  ['a diagram that is drawn', () => kinds.withDiagrams(['graph LR\nA', 'drawn']), 'diagram', 'delivered'],
  ['a diagram that is not', () => kinds.withDiagrams(['graph LR\nA[', 'error']), 'diagram', 'failed'],
  ['a diagram that is still rendering', () => kinds.withDiagrams(['graph LR\nA', 'rendering']), 'diagram', 'unknown'],
  ['a pinned report', () => kinds.pinned(), 'dashboard', 'delivered'],
  ['a pinned widget that has not loaded', () => kinds.pinned({ embed: 'pinned-1' }), 'dashboard', 'unknown'],
  ['one that has', () => onBoard(), 'dashboard', 'delivered'],
  ['one that throws on the dashboard', () => onBoard(THROWS), 'dashboard', 'failed'],
  ['one whose read is refused', () => kinds.refusesRead(onBoard(), 'sessions.list'), 'dashboard', 'failed'],
  ['A2UI that never begins', () => kinds.showsWidget(kinds.a2ui('Text', { begins: false })), 'a2ui', 'failed'],
  ['A2UI that is sound, and not seen', () => kinds.showsWidget(kinds.a2ui('Text')), 'a2ui', 'unknown'],
  [
    'blocks in the web chat',
    () => called('message', {}, { args: kinds.presents({ type: 'buttons', buttons: [{ label: 'A' }] }) }),
    'presentation',
    'failed',
  ],
  ['a task that failed', () => kinds.taskIs(kinds.generating(), 'failed', 'No quota'), 'task', 'failed'],
  ['a task that completed with no run after it', () => kinds.taskIs(kinds.generating(), 'completed'), 'task', 'unknown'],
  [
    'a progress card',
    () => kinds.card(called('progress_card', {}, { args: { markdown: 'Half' } }), 'progress'),
    'progress',
    'delivered',
  ],
  ['one that is not drawn', () => called('progress_card', {}, { args: { markdown: 'Half' } }), 'progress', 'unknown'],
  ['a question that is answered', () => called('ask_user', { details: { status: 'answered' } }), 'question', 'delivered'],
  ['one that is not', () => called('ask_user', { details: { status: 'no_answer' } }), 'question', 'unknown'],
])('%s, also in an export without prose', (_, make, kind, outcome) => {
  const { turn, events } = make();
  const [exported] = replay(eventsOf(exportAll(events, { prose: false }))).turns();
  expect([outcomes(turn, kind), outcomes(exported, kind)]).toEqual([[outcome], [outcome]]);
  expect(codes(exported)).toEqual(codes(turn));
});

test('a pinned widget does not take the receipt of a later one of its name, or another’s refusal', () => {
  const fixedLater = onBoard(THROWS).frames(event('board.changed', { sessionKey: SESSION, widget: 'sales' }));
  expect(outcomes(kinds.loadsOnBoard(fixedLater, '2').turn, 'dashboard')).toEqual(['failed']);
  expect(outcomes(kinds.refusesRead(onBoard(), 'cron.list').turn, 'dashboard')).toEqual(['delivered']);
});

test('the run that follows a task belongs to the turn that asked, also in an export', () => {
  const traffic = kinds.generating().frames(run(`image_generate:${kinds.TASK}:error:agent-loop`, 'It failed.'));
  for (const turns of [traffic.turns(), replay(eventsOf(exportAll(traffic.events, { prose: false }))).turns()])
    expect(turns.map((turn) => [turn.status, outcomes(turn, 'text').length, ...codes(turn)])).toEqual([
      ['error', 2, 'task/failed'],
    ]);
});

test('the headline says what a turn is waiting for', () => {
  const headline = (traffic) => headlineOf(traffic.turns(traffic.time + 20_000)[0]);
  expect(headline(kinds.taskIs(kinds.generating(), 'running'))).toBe('Waiting for the generated image');
  expect(headline(kinds.asking())).toBe('Waiting for the reader’s answer');
  const result = { details: { status: 'answered' } };
  expect(
    headline(kinds.asking().frames(agent('r', 'tool', { phase: 'result', name: 'ask_user', toolCallId: 'c', result }))),
  ).toBe('Still running');
});

test('a pinned widget gets no tick while a read of its data has no answer', () => {
  const outcomeNow = ({ events, time }) => outcomes(replay(events).turns(time)[0], 'dashboard');
  const traffic = onBoard().frames(request('read', 'board.data.read', {}));
  expect(outcomeNow(traffic)).toEqual(['waiting']);
  for (const events of [traffic.events, eventsOf(exportAll(traffic.events, { prose: false }))])
    expect(outcomes(replay(events).turns(traffic.time + 60_000)[0], 'dashboard')).toEqual(['unknown']);
  traffic.frames({ type: 'res', id: 'read', ok: true, payload: { rows: ['Private'] } });
  expect(outcomeNow(traffic)).toEqual(['delivered']);
  expect(JSON.stringify(exportAll(traffic.events))).not.toContain('Private');
});

test('a pinned widget that goes on reading keeps its tick while a later read is under way', () => {
  const traffic = onBoard().call('board.data.read', {}, {});
  traffic.time += 30_000;
  expect(outcomes(traffic.frames(request('poll', 'board.data.read', {})).turn, 'dashboard')).toEqual(['delivered']);
});

test.each([
  ['progress', () => called('progress_card', {}, { args: { markdown: 'Half' } })],
  ['question', () => called('ask_user', { details: { status: 'no_answer' } })],
])('the %s card of a later turn is no receipt for an earlier one', (kind, make) => {
  const { events } = kinds.card(make().send('next').frames(run('next', 'More.')), kind);
  expect(outcomes(replay(events).turns()[0], kind)).toEqual(['unknown']);
});

test('a widget that is pinned again does not take the receipt of the card that it replaces', () => {
  const args = { action: 'widget_put', name: 'card', pluginKind: 'session:progress' };
  const card = { kind: 'card', sessionKey: SESSION, place: 'dashboard', name: 'card', state: 'drawn' };
  const traffic = new Traffic()
    .send('r')
    .frames(
      agent('r', 'tool', { phase: 'start', name: 'dashboard', toolCallId: 'c', args }),
      event('board.changed', { sessionKey: SESSION, widget: 'card' }),
      agent('r', 'tool', { phase: 'result', name: 'dashboard', toolCallId: 'c', result: { content: [] } }),
      run('r', 'There.'),
    )
    .add(card);
  expect(outcomes(traffic.turn, 'dashboard')).toEqual(['unknown']);
  traffic.call('board.get', { sessionKey: SESSION }, { widgets: [{ name: 'card' }] }).add(card);
  expect(outcomes(traffic.turn, 'dashboard')).toEqual(['delivered']);
});

test('a pinned card that finishes loading during the next turn has its receipt', () => {
  const traffic = kinds.pinned({ state: 'loading' }).send('next').frames(run('next', 'More.'));
  traffic.add({ kind: 'card', sessionKey: SESSION, place: 'dashboard', name: 'sales', state: 'drawn' });
  expect(outcomes(replay(traffic.events).turns()[0], 'dashboard')).toEqual(['delivered']);
});
