import { expect, test } from 'vitest';
import { reportOfTurn } from '../../files/write/report.ts';
import { assistant, refusal, request, run, text, user } from '../../testing/frames.ts';
import { loud, messages, Traffic } from '../../testing/traffic.ts';
import { replay } from '../turn-log.ts';

const url = '/__openclaw__/canvas/documents/cv/index.html';
const block = { type: 'canvas', preview: { kind: 'canvas', render: 'url', viewId: 'cv', url, title: 'Sales' } };
const widgetBy = (runId) => ({
  role: 'toolResult',
  toolCallId: `${runId}-call`,
  toolName: 'show_widget',
  content: [text(JSON.stringify({ kind: 'canvas', presentation: { title: 'Sales' }, view: { id: 'cv', url } }))],
  __openclaw: { id: `${runId}-result`, runId },
});
const replyWithWidget = (runId, words = 'Here.') => assistant(runId, [text(words), block]);
const widgetsOf = (traffic) => traffic.turns().map(({ embeds }) => embeds.map(({ preview }) => preview.viewId));

test('a widget whose run has no answer yet does not count for the reply before it', () => {
  const traffic = new Traffic().history(user('a'), replyWithWidget('a'), user('b'), widgetBy('b'));
  expect(widgetsOf(traffic)).toEqual([[], ['cv']]);
  expect(messages(traffic.turns()[0])).toMatch(/“Sales”.*another turn/);
  expect(loud(traffic.turns()[0])).toEqual([]);
});

test('the report of that reply alone has the status of its row', () => {
  const { events } = new Traffic().history(user('a'), replyWithWidget('a'), user('b'), widgetBy('b')).drew('a', 'Here.');
  const log = replay(events);
  const logged = events.map((event, key) => ({ ...event, key }));
  expect(reportOfTurn(logged, log, log.turns()[0])).toMatchObject({ status: 'ok', embeds: [] });
});

test('a widget whose run was never answered does not count for the reply after it', () => {
  const traffic = new Traffic().history(user('a'), widgetBy('a'), user('b'), replyWithWidget('b'));
  expect(widgetsOf(traffic)).toEqual([['cv'], []]);
});

test('a stray widget’s failure is named on its own turn alone', () => {
  const traffic = new Traffic().history(user('a'), replyWithWidget('a'), user('b'), widgetBy('b'));
  traffic.frames(request('view', 'canvas.document.view', { docId: 'cv' }), refusal('view', 'No such document'));
  expect(traffic.turns().map(loud)).toEqual([[], ['load/document-unavailable']]);
});

test('a stray widget’s frame is no double of the reply’s own embed', () => {
  const words = 'Here. [embed ref="own" /]';
  const traffic = new Traffic().send('a').frames(run('a', words));
  traffic.history(user('a'), replyWithWidget('a', words), user('b'), widgetBy('b'));
  const frames = ['own', 'cv'].map((id) => ({ id, title: '' }));
  expect(loud(traffic.view('a', [{ text: 'Here.', frames }]).turns()[0])).toEqual([]);
  expect(loud(traffic.view('a', [{ text: 'Here.', frames: [...frames, frames[0]] }]).turns()[0])).toEqual(['turn/doubled']);
});

test.each([
  ['id', (name) => ({ id: name, title: '' })],
  ['address', (name) => ({ src: `/__openclaw__/canvas/documents/${name}/index.html`, title: '' })],
])('a frame with another document’s %s is no double, even if the history that put it there was missed', (_, frameOf) => {
  const words = 'Here. [embed ref="own" /]';
  const traffic = new Traffic().send('a').frames(run('a', words)).history(user('a'), assistant('a', words));
  const turnWith = (...names) => traffic.view('a', [{ text: 'Here.', frames: names.map(frameOf) }]).turn;
  expect(loud(turnWith('own', 'cv'))).toEqual([]);
  expect(messages(turnWith('own', 'cv', 'own'))).toContain('2 frames for 1 embed');
});

test('a document that two turns both show counts for each', () => {
  const turn = (id) => [user(id), widgetBy(id), replyWithWidget(id)];
  const traffic = new Traffic().history(...turn('a'), ...turn('b'));
  expect(widgetsOf(traffic)).toEqual([['cv'], ['cv']]);
  expect(traffic.turns().map(messages)).toEqual(['', '']);
});
