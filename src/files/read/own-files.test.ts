import { expect, test } from 'vitest';
import { EventLog } from '../../store/event-log.ts';
import { NO_CAPS } from '../../store/kept-events.ts';
import { addModelTexts } from '../../store/model-texts.ts';
import { errorBlock, imageBlock, run, TOKEN, text } from '../../testing/frames.ts';
import { codes, Traffic } from '../../testing/traffic.ts';
import { captureText, exportAll } from '../write/export-capture.ts';
import { reportOf } from '../write/report.ts';
import { openFile } from './open-file.ts';

const lines = (...entries) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
const open = (content, assumed) => openFile(Buffer.from(content), assumed);
const report = (content, assumed) => reportOf(open(content, assumed));

const ended = (runId, rawText, ts = 1) => ({ ts, event: 'assistant_message_end', runId, rawText, rawThinking: 'Private' });
const delta = (runId, piece) => ({ ts: 2, event: 'assistant_text_stream', runId, evtType: 'text_delta', delta: piece });
const row = (id, message) => ({ type: 'message', id, parentId: null, timestamp: '2026-09-21T10:00:00Z', message });

const RAW_STREAM = lines(ended('a', ''), delta('a', 'Hi'), ended('a', 'Hi\n**MEDIA:/a.png**'), ended('b', 'MEDIA:out/b.png', 5));
const TRANSCRIPT = lines(
  { type: 'session', id: 'one' },
  row('1', { role: 'user', content: 'Plot it' }),
  { type: 'custom', id: 'x', parentId: '1' },
  row('2', { role: 'assistant', content: [{ type: 'toolCall', id: 'c', name: 'plot', arguments: {} }] }),
  row('3', { role: 'toolResult', toolCallId: 'c', toolName: 'plot', content: [], details: { media: { mediaUrl: '/w/a.png' } } }),
  row('4', { role: 'toolResult', toolCallId: 'd', toolName: 'read', content: [text('A private file')] }),
  row('5', { role: 'assistant', content: [text('Here.')] }),
  row('6', { role: 'user', content: 'Again' }),
  row('7', { role: 'assistant', content: [text('[embed ref="a" /]')] }),
);

test('a raw-stream log has a turn for each run, and claims no delivery', () => {
  const { turns } = report(RAW_STREAM);
  expect(turns.map(codes)).toEqual([['media/not-at-line-start'], []]);
  expect(turns[1]).toMatchObject({ runId: 'b', textSource: 'raw stream', attachments: [{ outcome: 'unknown' }] });
  expect(report(RAW_STREAM, { release: '2026.7.1' }).turns.map(codes)[1]).toEqual(['media/shown-as-text']);
  expect(report(RAW_STREAM, { release: '2026.7.1', surface: 'channel' }).turns.map(codes)[1]).toEqual([]);
});

test('a transcript has a turn for each prompt, with its tools', () => {
  expect(report(TRANSCRIPT).turns).toMatchObject([
    { sessionKey: 'one', text: 'Here.', problems: [{ code: 'tool/untrusted-path' }] },
    { embeds: [{ outcome: 'unknown' }], problems: [] },
  ]);
});

test('a byte order mark, CRLF and blank lines change nothing', () => {
  for (const content of [RAW_STREAM, TRANSCRIPT])
    expect(report(`\ufeff\r\n${content.replaceAll('\n', '\r\n\r\n')}`)).toEqual(report(content));
});

test('a line that is still being written is noted, and a damaged one in the middle is named', () => {
  const { turns, notes } = report(`${RAW_STREAM + lines(delta('c', 'So far\nMEDIA:../a'))}{"ts":9,"ev`);
  expect(notes[0]).toContain('last line (6) is unfinished');
  expect(turns.find(({ runId }) => runId === 'c')).toMatchObject({ text: 'So far\nMEDIA:../a', problems: [] });
  expect(() => report(RAW_STREAM.replace('"text_delta"', 'text_delta'))).toThrow(/raw-stream log, but line 2 is not valid JSON/);
});

test('a message under an unknown type is named, not skipped', () => {
  expect(() => report(TRANSCRIPT.replace('"type":"message"', '"type":"Message"'))).toThrow(/transcript, but line 2/);
});

test('an export keeps the findings and the release, and no reasoning or unrelated tool result', () => {
  for (const content of [RAW_STREAM, TRANSCRIPT]) {
    for (const prose of [true, false]) {
      const saved = captureText(exportAll(open(content, { release: '2026.7.1' }), { prose }));
      expect(saved).not.toMatch(prose ? /private/i : /private|Plot it|Here/i);
      expect(report(saved).turns.map(codes)).toEqual(report(content, { release: '2026.7.1' }).turns.map(codes));
    }
  }
});

test('a log gives live turns their text by run, but not one whose credential the page hid', async () => {
  const live = new EventLog(NO_CAPS, () => Infinity);
  live.add(new Traffic().frames(run('a', 'Hi'), run('b', `It is ${TOKEN}`)).events);
  await expect.poll(() => live.turns.value.length).toBe(2);
  expect(addModelTexts(open(lines(ended('z', 'Other'))), live)).toBeUndefined();
  expect(addModelTexts(open(lines(ended('a', '[[reply_to:7]] Hi'), ended('b', `It is ${TOKEN}`))), live)).toContain(
    'gave 1 turn',
  );
  await expect.poll(() => live.turns.value.map(({ raw }) => raw.source)).toEqual(['raw stream', 'end of run']);
  expect(live.turns.value[0].tags).toMatchObject([{ name: '[[reply_to:7]]', accepted: true }]);
});

test('a transcript has each file’s outcome, and no step after the gateway’s is known', () => {
  const openclawDisplayContent = [text('Here.'), imageBlock('a.png'), errorBlock('b.pdf', 'file-not-found')];
  const reply = {
    role: 'assistant',
    content: [text('[embed ref="a" /]')],
    openclawDelivery: { mediaUrls: ['out/a.png', 'out/b.pdf'] },
    openclawDisplayContent,
  };
  const [turn] = report(lines(row('1', { role: 'user', content: 'Files' }), row('2', reply))).turns;
  expect([...turn.attachments.map(({ outcome }) => outcome), ...codes(turn)]).toEqual([
    'delivered',
    'rejected',
    'delivery/file-not-found',
  ]);
  for (const { trail } of [...turn.attachments, ...turn.embeds])
    expect(trail.slice(3).filter(({ status }) => status !== 'unknown')).toEqual([]);
  expect([turn.status, turn.outputs.map(({ outcome }) => outcome).sort()]).toEqual(['error', ['failed', 'unknown', 'unknown']]);
});

test('a raw-stream log’s deltas give the exact text, unless it opens in the middle of them', () => {
  const said = '<think>\nMEDIA:/a.png\nMEDIA:/b.png\n</think>Here.\nMEDIA:/b.png';
  const [turn] = report(lines(delta('a', said.slice(0, 9)), delta('a', said.slice(9)), ended('a', 'Here.\nMEDIA:/b.png'))).turns;
  expect(turn).toMatchObject({ text: said, attachments: [{ source: '/b.png' }], problems: [{ code: 'reply/hidden-directive' }] });
  expect(report(lines(delta('a', 're.'), ended('a', 'Here.'))).turns[0].text).toBe('Here.');
});

test('times in seconds are read as such', () => {
  const inSeconds = lines(ended('a', 'Hi', 1_800_000_000));
  const stored = lines(row('1', { role: 'assistant', content: 'Hi', timestamp: 1_800_000_000 }));
  for (const content of [inSeconds, stored]) expect(report(content).turns[0].time).toBe('2027-01-15T08:00:00.000Z');
});

test('a trajectory has its channel, and its reply with or without a snapshot', () => {
  const line = (runId, type, data) => ({
    traceSchema: 'openclaw-trajectory',
    type,
    runId,
    seq: type,
    ts: 1,
    sessionKey: 's',
    data,
  });
  const turn = (runId, data) => [
    line(runId, 'session.started', { messageProvider: 'telegram' }),
    line(runId, 'prompt.submitted', { prompt: 'Map' }),
    line(runId, 'model.completed', data),
  ];
  const messagesSnapshot = [
    { role: 'user' },
    { role: 'assistant', content: 'Old' },
    { role: 'user' },
    { role: 'assistant', content: 'New' },
  ];
  const { turns, notes } = report(
    lines(...turn('a', { assistantTexts: ['Hi'] }), ...turn('b', { messagesSnapshot }), ...turn('c', { truncated: true })),
  );
  expect(turns.map(({ text: said, channel }) => [said, channel.name])).toEqual([
    ['Hi', 'telegram'],
    ['New', 'telegram'],
    ['', 'telegram'],
  ]);
  expect(notes[0]).toContain('left 1 run out');
});

test('the channel’s options that the user gives hold for a transcript, and for its export', () => {
  const content = lines(row('1', { role: 'assistant', content: '![A](https://example.com/a.png)' }));
  expect(report(content, { surface: 'channel' }).turns.map(codes)).toEqual([['media/markdown-image']]);
  const saved = captureText(exportAll(open(content, { surface: 'channel', markdownImages: true })));
  expect(report(saved).turns.map(codes)).toEqual([[]]);
});

test.each([2, 3])('deltas that are written after their message’s end, at time %i, are no second message', (endedAt) => {
  const log = lines(delta('a', 'One '), ended('a', 'One two three', endedAt), delta('a', 'two '), ended('b', 'Next', 5));
  expect(open(log).filter(({ runId }) => runId === 'a')).toMatchObject([{ text: 'One two three' }]);
});
