import { expect, test } from 'vitest';
import { codes } from '../../testing/traffic.ts';
import { normalize } from '../normalize.ts';

const onTelegram = (input) => normalize(input, { channel: 'telegram' });
const kindsOf = (input) => onTelegram(input).sends.map(({ kind, files }) => [kind, ...files].join(' '));

test('a caption holds 1,024 visible characters, and a longer text follows the first file', () => {
  expect(onTelegram(`**${'a'.repeat(1024)}**\nMEDIA:out/a.png`).sends).toEqual([
    { kind: 'photo', text: 'a'.repeat(1024), files: ['a.png'] },
  ]);
  expect(kindsOf(`${'a'.repeat(1025)}\nMEDIA:out/a.png\nMEDIA:out/b.pdf`)).toEqual(['photo a.png', 'text', 'document b.pdf']);
});

test('photos in a row make albums of ten', () => {
  const photos = Array.from({ length: 11 }, (_, index) => `MEDIA:out/${index}.png`).join('\n');
  expect(onTelegram(photos).sends.map(({ kind, files }) => [kind, files.length])).toEqual([
    ['album', 10],
    ['photo', 1],
  ]);
});

test('the channel implies its options, and only a known one has sends', () => {
  expect(kindsOf('![Map](https://example.com/a.png)')).toEqual(['photo a.png']);
  const elsewhere = normalize('![Map](https://example.com/a.png) [embed ref="a" /]', { channel: 'slack' });
  expect([elsewhere.sends, ...codes(elsewhere)]).toEqual([undefined, 'media/markdown-image', 'embed/wrong-surface']);
});

test('payloads and the message tool have sends, and a message for the page has none', () => {
  expect(kindsOf({ mediaUrl: '/a.mp3', audioAsVoice: true })).toEqual(['voice a.mp3']);
  expect(kindsOf({ action: 'send', media: '/a.ogg', asVoice: true })).toEqual(['voice a.ogg']);
  expect(onTelegram({ role: 'assistant', content: 'Hi' }).sends).toBeUndefined();
});

test('only audio that cannot be a voice note, and only speech beside a file, are problems', () => {
  expect(codes(onTelegram('[[audio_as_voice]]\nMEDIA:out/a.wav'))).toEqual(['tag/voice-unsupported']);
  expect(codes(onTelegram('[[audio_as_voice]]\nMEDIA:out/a.ogg'))).toEqual([]);
  expect(codes(onTelegram('[[tts]]Hi[[/tts]]\nMEDIA:out/a.png'))).toEqual(['tag/speech-dropped']);
  expect(codes(onTelegram('[[tts]]Hi[[/tts]]'))).toEqual(['tag/speech-unread']);
});

test.each([
  ['7', '7', []],
  ['007', '7', []],
  ['abc', undefined, ['tag/not-an-id']],
  ['#7', undefined, ['tag/not-an-id']],
  ['current', undefined, ['tag/not-an-id']],
])('a reply to %s is linked to %s', (id, replyTo, problems) => {
  const result = onTelegram(`[[reply_to:${id}]] Yes.`);
  expect([result.sends[0].replyTo, codes(result)]).toEqual([replyTo, problems]);
});

test.each([
  ['| a | 名前 |\n|-|-|\n| **long** | x |', '| a    | 名前 |\n| ---- | ---- |\n| long | x    |'],
  ['A ||secret|| and <br> more, `a <br> b`.', 'A secret and\nmore, a <br> b.'],
  ['Done. NO_REPLY', 'Done.'],
  ['A\n\nB HEARTBEAT_OK', 'A B'],
  ['HEARTBEAT_OK', undefined],
])('%j reads as %j', (reply, text) => expect(onTelegram(reply).sends[0]?.text).toBe(text));

test('a reply’s file is sent once and under a plainer name, and the message tool’s as it is', () => {
  const reply = 'MEDIA:"out/a (1).PDF"\nMEDIA:"/home/a/.openclaw/workspace/out/a (1).PDF"';
  expect(kindsOf(reply)).toEqual(['document a_1.pdf']);
  expect(kindsOf({ action: 'send', media: 'out/a (1).png', asDocument: true })).toEqual(['document a (1).png']);
});
