import { expect, test } from 'vitest';
import { codes } from '../testing/traffic.ts';
import { normalize } from './normalize.ts';

test('speech tags are directives, and leave the text where the gateway stores them', () => {
  const reply = '[[tts:speed=1.2]] Good [[tts]] morning [[/tts]]. [[tts:text]]Spoken only.[[/tts:text]] `[[tts]]`';
  const { text, directives, problems } = normalize(reply);
  expect([text, problems]).toEqual(['Good morning.  `[[tts]]`', []]);
  expect(directives).toMatchObject(Array(3).fill({ kind: 'tag', name: 'tts', accepted: true }));
  expect(normalize(reply, { release: '2026.7.1' }).text).toContain('Spoken only.');
});

test.each(['control-ui', 'channel'])('a speech tag after a path is no reference, on %s', (surface) => {
  const result = normalize('MEDIA:https://example.com/a.ogg [[tts:voice=alloy]]', { surface });
  expect(result.attachments).toEqual([{ source: 'https://example.com/a.ogg' }]);
  expect(codes(result)).not.toContain('media/unsupported-scheme');
});

test.each([
  ['<think>Nothing to do.</think>\nNO_REPLY', true],
  ['Thinking:\nThe group is only chatting.\nI will stay silent.\nNO_REPLY', true],
  ['<think>Hm.</think> The answer is 4. NO_REPLY', false],
])('%j is silent from 2026.5.27: %s', (reply, silent) => {
  expect(['2026.5.26', '2026.5.27'].map((release) => normalize(reply, { release, surface: 'channel' }).silent)).toEqual([
    false,
    silent,
  ]);
});

test('an empty list item after indented code opens no list, so the tag under it acts', () => {
  expect(normalize({ text: 'Hi\n\n    code\n- [[audio_as_voice]]\n         [[reply_to:7]]' }).replyToId).toBe('7');
});

test.each([
  ['2026.9.6', 'One.\nMEDIA:/w/a.png\n[Mon 2026-09-21 10:00 UTC] Two.', 'One.\nTwo.'],
  ['2026.9.6', 'One.\n[Mon 2026-09-21 10:00 UTC] Two.', 'One.\n[Mon 2026-09-21 10:00 UTC] Two.'],
  ['2026.7.1', ' [Mon 2026-09-21 10:00 UTC] One.', 'One.'],
  ['2026.7.1', '\t[Mon 2026-09-21 10:00 UTC] One.', '\t[Mon 2026-09-21 10:00 UTC] One.'],
])('on %s, a timestamp comes off only where it opens a text: %j', (release, reply, shown) => {
  expect(normalize(reply, { release }).text).toBe(shown);
});
