// Real recordings of 2026.9.6, edited into the shapes that were read in newer source.

import { expect, test } from 'vitest';
import { openFile } from '../files/read/open-file.ts';
import { captureText, exportAll, exportCapture } from '../files/write/export-capture.ts';
import { fixture } from '../testing/fixtures.ts';
import { assistant, chat, errorBlock, event, request, run, SESSION, TOKEN, text, user } from '../testing/frames.ts';
import { loud, Traffic } from '../testing/traffic.ts';
import { notesOn } from './notes.ts';
import { replay } from './turn-log.ts';

const RECORDING = openFile(Buffer.from(String(fixture('recordings/2026.9.6-page.json')).replaceAll('2026.9.6', '2026.11.11')));
const statusesOf = (events) =>
  replay(events)
    .turns()
    .map(({ status }) => status);
const STATUSES = ['ok', 'ok', 'error', 'ok', 'error', 'error', 'error', 'ok'];
const frameOf = (like, json) => ({ ...like, type: json.type, name: json.event ?? like.name, text: JSON.stringify(json) });
const edited = (change) =>
  RECORDING.flatMap((logged) =>
    logged.kind === 'frame' && logged.text
      ? [change(JSON.parse(logged.text), logged)].flat().map((json) => frameOf(logged, json))
      : logged,
  );

test('a message of another session is no gap, and one of this session without its message is', () => {
  const withNews = (sessionKey) =>
    edited((frame) =>
      frame.payload?.state === 'final'
        ? [event('session.message', { sessionKey: sessionKey ?? frame.payload.sessionKey, messageId: 'm' }), frame]
        : frame,
    );
  expect([statusesOf(RECORDING), statusesOf(withNews('agent:main:other'))]).toEqual([STATUSES, STATUSES]);
  expect(statusesOf(withNews())).not.toContain('ok');
});

test('frames without activeRunIds give the same verdicts', () => {
  expect(
    statusesOf(edited((frame) => ({ ...frame, payload: frame.payload && { ...frame.payload, activeRunIds: undefined } }))),
  ).toEqual(STATUSES);
});

const subscribed = (initialHistory) =>
  new Traffic('2026.11.11').call('sessions.messages.subscribe', { key: SESSION }, { initialHistory });

test('the first history comes with the subscription, and an export of one turn holds no other', () => {
  const { events } = subscribed({
    ok: true,
    payload: { messages: [user('a'), assistant('a', 'PRIVATE'), user('b'), assistant('b', 'Shared')] },
  });
  const log = replay(events);
  expect(log.turns().map(({ raw }) => raw.text)).toEqual(['PRIVATE', 'Shared']);
  const capture = exportCapture(
    events.map((each, key) => ({ ...each, key })),
    log,
    log.turns().slice(1),
  );
  expect([captureText(capture).includes('PRIVATE'), captureText(capture).includes('Shared')]).toEqual([false, true]);
});

test('a refused first history is noted until the page gets one', () => {
  const traffic = subscribed({ ok: false, error: { message: 'busy' } });
  expect(notesOn(replay(traffic.events)).join()).toContain('earlier turns may be missing');
  expect(notesOn(replay(traffic.history().events)).join()).not.toContain('earlier turns');
});

const added = (deltaText, more) => event('chat', { runId: 'r', sessionKey: SESSION, state: 'delta', deltaText, ...more });

test('deltas that hold only their addition make the whole stream, across a new baseline, and hide a token', () => {
  const opening = 'Some words first. '.repeat(20);
  const whole = `${opening}Then ${TOKEN} again.`;
  const traffic = new Traffic('2026.11.11').frames(
    chat('r', 'delta', opening),
    added('Then '),
    added(TOKEN.slice(0, 7)),
    added(TOKEN.slice(7)),
  );
  traffic.frames(chat('r', 'delta', whole), added(' End.'));
  const streamOf = (events) => replay(events).record('r').run.stream.text;
  expect(streamOf(traffic.events)).toBe(`${whole} End.`.replace(TOKEN, '•'.repeat(TOKEN.length)));
  expect(streamOf(exportAll(traffic.events).events)).toBe(streamOf(traffic.events));
  expect(streamOf(traffic.frames(added('Anew', { replace: true }), added('!')).events)).toBe('Anew!');
});

test('a refused reference is one file, and is still listed where only its notice is left', () => {
  const stored = assistant('r', [text('Up.'), errorBlock('Media not attached', 'invalid-reference')]);
  const live = new Traffic('2026.11.11').send('r').frames(run('r', 'Up.\nMEDIA:../a.png')).history(user('r'), stored).turn;
  expect([live.attachments.map(({ source }) => source), loud(live)]).toEqual([['../a.png'], ['media/path-traversal']]);
  expect(loud(new Traffic('2026.11.11').history(user('r'), stored).turn)).toEqual(['delivery/invalid-reference']);
});

test('a document that is pending has not failed', () => {
  const pending = { type: 'res', id: '1', ok: false, error: { code: 'UNAVAILABLE', details: { type: 'canvas_widget_pending' } } };
  const traffic = new Traffic('2026.11.11')
    .send('r')
    .frames(run('r', '[embed ref="a" /]'), request('1', 'canvas.document.view', { docId: 'a' }), pending);
  expect([traffic.turn.embeds[0].outcome, loud(traffic.turn)]).toEqual(['unknown', []]);
});

test.each([
  ['its card', [{ id: 'youtube', title: '' }], 'shown'],
  ['an empty frame', [{ title: '', sandbox: 'allow-scripts' }], 'failed'],
  ['nothing', [], 'unknown'],
])('a YouTube embed for which the page draws %s is %s', (_, frames, outcome) => {
  const reply = 'See.\n[embed url="https://youtu.be/dQw4w9WgXcQ" /]';
  const { turn } = new Traffic('2026.11.11')
    .send('r')
    .frames(run('r', reply))
    .history(user('r'), assistant('r', reply))
    .view('r', [{ entryId: 'r-reply', text: 'See.', frames }]);
  expect([turn.embeds[0].outcome, turn.status === 'ok']).toEqual([outcome, outcome === 'shown']);
  expect(JSON.stringify(turn.findings)).not.toContain('allowExternalEmbedUrls');
});
