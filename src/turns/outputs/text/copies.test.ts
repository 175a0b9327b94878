import { describe, expect, test } from 'vitest';
import { agent, assistant, chat, imageBlock, run, stored, text, user } from '../../../testing/frames.ts';
import { codes, loud, messages, Traffic } from '../../../testing/traffic.ts';
import { compare, wordsOf } from './compare.ts';

const REPLY = 'The backup ran at noon and kept all nine volumes, as planned. Nothing else needs doing today.';
const said = (reply = REPLY) => new Traffic().send('r').frames(stored(user('r')), run('r', reply));
const again = (content) => assistant('r', content, { __openclaw: { id: 'again', runId: 'r' } });

test.each([
  ['same', REPLY, REPLY.replaceAll(' ', '\n  ')],
  ['cut', REPLY, REPLY.slice(0, 30)],
  ['lost', REPLY, REPLY.slice(30)],
  ['lost', REPLY, REPLY.replace('and kept all nine volumes', '')],
  ['lost', REPLY, ''],
  ['repeated', 'Noted.', 'Noted. Noted.'],
  ['repeated', REPLY, REPLY.slice(0, -1) + REPLY],
  ['repeated', REPLY, `${REPLY} ${REPLY.replace('nine', 'ten')}`],
  ['repeated', REPLY, `${REPLY} Nothing else needs doing today.`],
  ['repeated', REPLY, `The backup ran at noon and kept ${REPLY}`],
  ['unrepeated', REPLY + REPLY, REPLY],
  ['extended', REPLY, `${REPLY} Tomorrow we check the logs of the other host.`],
  ['changed', REPLY, REPLY.replace('noon', 'dusk')],
])('%s: %j to %j', (kind, before, after) => {
  expect(compare(wordsOf(before), wordsOf(after)).kind).toBe(kind);
});

describe('history that differs from the stored message is named as the step that did it', () => {
  test.each([
    ['two rows', [user('r'), assistant('r', REPLY), again(REPLY)], 'turn/doubled', /History holds .* twice/],
    [
      'a repeat within a block',
      [user('r'), assistant('r', REPLY + REPLY)],
      'turn/doubled',
      /^History holds .* twice, and the stored message once\. .* or by a proxy/,
    ],
    ['a shortened text', [user('r'), assistant('r', REPLY.slice(0, 24))], 'turn/text-cut', /History ends before/],
    ['an emptied reply', [user('r'), assistant('r', '')], 'turn/vanished', /it is empty in history/],
    ['a dropped question and reply', [], 'turn/vanished', /lacks it and its question/],
  ])('%s', (_, rows, code, words) => {
    const { turn } = said()
      .history(...rows)
      .view('r', [], { followed: true });
    expect(codes(turn).filter((found) => found === code)).toEqual([code]);
    expect(messages(turn)).toMatch(words);
    expect(turn.verdict.text).toMatch(words);
  });
});

test('a doubling by the gateway is found in history itself, so it does not wait for the page to draw it', () => {
  const reply = 'Private words.\n[embed ref="cv_a" /]\n[embed ref="cv_b" /]';
  const rewritten = [text(reply), text(`${reply}\n⚠️ nope.png: File not found.`), imageBlock('chart.png')];
  const traffic = said(reply).history(user('r'), assistant('r', rewritten));
  expect(loud(traffic.turns(traffic.time)[0])).toEqual(['turn/doubled']);
  traffic.view('r', [{ text: 'Private words.\nPrivate words.', frames: Array(4).fill({ title: '' }) }]);
  expect([traffic.turns(traffic.time)[0], traffic.turn].map(loud)).toEqual([['turn/doubled'], ['turn/doubled']]);
});

test('the all-clear names the copies that it compared', () => {
  const traffic = said().history(user('r'), assistant('r', REPLY));
  expect(traffic.turn.verdict).toEqual({
    status: 'ok',
    text: expect.stringMatching(
      /not compared.*: the stream, the live reply, the model’s last message, the stored message, history\.$/,
    ),
  });
  expect(traffic.view('r', [{ text: REPLY }]).turn.verdict.text).toMatch(
    /^Neither the gateway nor the page.*history, the page\.$/,
  );
});

test('a reply that the page has folded away is not lost, and not compared', () => {
  const shows = (more) =>
    said()
      .history(user('r'), assistant('r', REPLY))
      .view('r', [], { followed: true, ...more }).turn;
  expect(loud(shows({}))).toEqual(['turn/vanished']);
  expect([codes(shows({ folded: true })), shows({ folded: true }).verdict.text]).toEqual([
    [],
    expect.stringContaining('not compared'),
  ]);
});

test('a change that is no known fault gets neither a finding nor the all-clear', () => {
  const { turn } = said().history(user('r'), assistant('r', REPLY.replace('noon', 'dusk')));
  expect([codes(turn), turn.verdict.status]).toEqual([[], 'unknown']);
});

test('a model that repeats itself is not blamed on the gateway', () => {
  expect(codes(said(REPLY + REPLY).history(user('r'), assistant('r', REPLY + REPLY)).turn)).toEqual([]);
});

test('what was said before a tool call is no loss, though only the live reply has it', () => {
  const traffic = new Traffic()
    .send('r')
    .frames(
      agent('r', 'tool', { phase: 'start', name: 'read', toolCallId: 'c', args: {} }),
      stored(assistant('r', REPLY)),
      chat('r', 'final', `Let me look that up for you first.\n\n${REPLY}`),
    );
  expect(codes(traffic.history(user('r'), assistant('r', REPLY)).turn)).toEqual([]);
});

test('two bubbles that differ by a character are the page’s doing, once they have stood a while', () => {
  const traffic = said().view('r', [{ text: REPLY.slice(0, -2) }, { text: REPLY, entryId: 'r-reply' }]);
  expect(codes(traffic.turns(traffic.time)[0])).toEqual([]);
  expect(messages(traffic.turn)).toMatch(/the fault is the page’s/);
});

test('a delta that repeats the stream and is taken back is a note', () => {
  const deltas = ['The nightly backup has started', 'The nightly backup has startedThe nightly backup has started'];
  const { turn } = new Traffic().frames(
    deltas.map((delta) => chat('r', 'delta', delta)),
    run('r', `${deltas[0]} well.`),
  );
  expect(turn.findings).toMatchObject([{ code: 'turn/doubled', severity: 'info' }]);
});

test('a placeholder is not measured as a cut', () => {
  const placeholder = assistant('r', '[chat.history omitted: message too large]', {
    __openclaw: { id: 'r-reply', truncated: true },
  });
  expect(messages(said().history(user('r'), placeholder).turn)).toMatch(
    /^History put a placeholder in place of the whole message/,
  );
});

test('after a reset, history rightly lacks the earlier turns', () => {
  const boundary = { role: 'system', content: 'Reset', __openclaw: { id: 'reset', kind: 'reset' } };
  expect(codes(said().history(user('r'), assistant('r', REPLY)).history(boundary).turn)).toEqual([]);
  expect(codes(said().call('sessions.rewind', { sessionKey: 'main' }, {}).history().turn)).toEqual([]);
});

test('a notice for each failed attempt is no doubled reply', () => {
  const notice = (id) =>
    stored(assistant('r', 'The run failed before a reply.', { stopReason: 'error', __openclaw: { id, runId: 'r' } }));
  const traffic = new Traffic().send('r').frames(stored(user('r')), notice('1'), notice('2'), chat('r', 'error'));
  expect(loud(traffic.turn)).toEqual(['turn/failed']);
});

test('a stopped reply that July pushes twice is doubled only if history lists both', () => {
  const words = 'The quarter closed well above plan.';
  const copy = (id, more) => ({ role: 'assistant', content: [{ type: 'text', text: words }], __openclaw: { id }, ...more });
  const byGateway = copy('record', { idempotencyKey: 'r:assistant', openclawAbort: {} });
  const byModel = copy('own', { stopReason: 'aborted' });
  const traffic = new Traffic('2026.7.1')
    .send('r')
    .frames(stored(user('r')), chat('r', 'delta', words), chat('r', 'aborted', words));
  expect(traffic.frames(stored(byGateway), stored(byModel)).turns().map(loud)).toEqual([['turn/aborted']]);
  expect(loud(traffic.history(user('r'), byGateway).turn)).toEqual(['turn/aborted']);
  expect(loud(traffic.history(user('r'), byModel).turn)).toEqual(['turn/aborted']);
  expect(loud(traffic.history(user('r'), byGateway, byModel).turn)).toContain('turn/doubled');
});

test('a short reply that is cut on the way names the step, and not history’s limit', () => {
  const [{ message, advice }] = said().history(user('r'), assistant('r', REPLY.slice(0, 30))).turn.findings;
  expect(message).toMatch(/^History ends before .* which the stored message has\. It was cut between the two/);
  expect(advice).toContain('without any proxy');
});
