import { expect, test } from 'vitest';
import { eventsOf } from '../../../files/capture-format.ts';
import { exportAll } from '../../../files/write/export-capture.ts';
import { INBOUND, onChannel, readLog, readReceipts, receiptFor, receiptLine, refusedLine } from '../../../testing/channel.ts';
import { codes } from '../../../testing/traffic.ts';
import { replay } from '../../turn-log.ts';

const fateOf = (turn) => [turn.status, ...turn.attachments.map(({ outcome }) => outcome), ...codes(turn)].join(' ');
const missing = (name) => `⚠️ ${name}: File not found. Check the path and try again.`;
const TWO = 'Here 🎉.\nMEDIA:out/a.png\nMEDIA:out/b.pdf';

test.each([
  ['a text', 'Hello **you**.', [{ content: 'Hello **you**.' }], 'ok'],
  ['a text in blocks', 'One.\n\nTwo.', [{ content: 'Notice' }, { content: 'One.' }, { content: 'Two.' }], 'ok'],
  ['half of a text', 'One.\n\nTwo.', [{ content: 'One.' }], 'unknown'],
  ['a notice in its run', 'Hello.', [{ content: 'Your last reply may be lost.' }], 'unknown'],
  ['a like reply of another run', 'Hello.', [{ content: 'Hello.', runId: 'other' }], 'unknown'],
  ['a send on another channel', 'Hello.', [{ content: 'Hello.', channel: 'slack' }], 'unknown'],
  ['a send from before the answer', 'Hello.', [{ content: 'Hello.', after: 10 }], 'unknown'],
  ['a file alone', 'MEDIA:out/a.png', [{}], 'ok delivered'],
  ['a file alone, and a notice', 'MEDIA:out/a.png', [{ content: 'Working' }], 'unknown unknown'],
  ['two files', TWO, [{ content: 'Here 🎉.' }], 'ok delivered delivered'],
  ['a dropped file', TWO, [{ content: `Here 🎉.\n${missing('b.pdf')}` }], 'error delivered rejected delivery/file-not-found'],
  ['a dropped file of a shared name', 'MEDIA:x/a.png\nMEDIA:y/a.png', [{ content: missing('a.png') }], 'unknown unknown unknown'],
  ['a warning that names no file', TWO, [{ content: 'Here 🎉.\n⚠️ Media failed.' }], 'unknown unknown unknown'],

  ['a refused file', 'MEDIA:out/a.png', [{ error: 'Missing Permissions' }], 'error rejected channel/refused'],
  ['one of two refused', TWO, [{ content: 'Here 🎉.', error: 'Missing Permissions' }], 'error unknown unknown channel/refused'],
  ['a retry', 'Hello.', [{ content: 'Hello.', error: 'Timeout' }, { content: 'Hello.' }], 'ok'],
])('%s, on a channel that no code names, and in an export', (_, reply, sends, fate) => {
  const { turn, events } = readReceipts(
    onChannel(reply, { channel: 'matrix' }),
    sends.map((send) => ({ channel: 'matrix', ...send })),
  );
  expect(fateOf(turn)).toBe(fate);
  expect(fateOf(replay(eventsOf(exportAll(events, { prose: false }))).turns()[0])).toBe(fate);
});

test('the reply does not borrow the receipt of the message tool', () => {
  const traffic = () => onChannel('MEDIA:out/b.png', { calls: [{ media: 'out/a.png' }] });
  const outcomes = (sends) =>
    Object.fromEntries(readReceipts(traffic(), sends).turn.attachments.map(({ source, outcome }) => [source, outcome]));
  expect(outcomes([{ messageId: '90' }])).toEqual({ 'out/a.png': 'delivered', 'out/b.png': 'unknown' });
  expect(outcomes([{ messageId: '91' }])).toEqual({ 'out/a.png': 'unknown', 'out/b.png': 'delivered' });
});

test('the log has the receipts too, and a success overrules its errors', () => {
  const traffic = onChannel('MEDIA:out/a.png');
  const lines = [INBOUND, refusedLine('sendPhoto', '400: Bad Request'), receiptLine(receiptFor(traffic, {}))];
  expect(fateOf(readLog(traffic, lines).turn)).toBe('ok delivered');
});

test('a voice note needs the log as well, since the text that replaces a forbidden one has a receipt of success', () => {
  const voice = () => onChannel('Hear.\nMEDIA:out/a.ogg', { more: { openclawDelivery: { audioAsVoice: true } } });
  const logged = (traffic, ...lines) =>
    readLog(traffic, [INBOUND, ...lines, receiptLine(receiptFor(traffic, { content: 'Hear.' }))]).turn;
  expect(fateOf(readReceipts(voice(), [{ content: 'Hear.' }]).turn)).toBe('unknown unknown');
  expect(fateOf(logged(voice()))).toBe('ok delivered');
  expect(fateOf(logged(voice(), 'telegram text delivery ok chat=4242 message=5'))).toBe('error rejected channel/refused');
});

test('a warning that the model quotes is no dropped file', () => {
  const { turn } = readReceipts(onChannel(`${missing('a.png')}\nMEDIA:out/a.png`), [{ content: missing('a.png') }]);
  expect(fateOf(turn)).toBe('ok delivered');
});

test('an upload that the channel refused fails, although its send succeeded with a notice', () => {
  const traffic = onChannel('Here.\nMEDIA:out/a.pdf');
  const line = receiptLine({ ...receiptFor(traffic, { content: 'Here.' }), uploadRefused: true });
  expect(fateOf(readLog(traffic, [INBOUND, line]).turn)).toBe('error rejected channel/refused');
});

test('a reply with a file and speech tags is not over until its words have been sent again', () => {
  const content = 'Hear. [[tts:text]]Spoken.[[/tts:text]]';
  const isSettled = (sends) => {
    const traffic = readReceipts(onChannel(`${content}\nMEDIA:out/a.png`), sends, 800);
    return replay(traffic.events).turns(traffic.time)[0].settled;
  };
  expect(isSettled([{ content }])).toBe(false);
  expect(isSettled([{ content }, { content: 'Hear.' }])).toBe(true);
  expect(fateOf(readReceipts(onChannel(`${content}\nMEDIA:out/a.png`), [{ content }]).turn)).toMatch(/^(?:ok|warning) delivered/);
});
