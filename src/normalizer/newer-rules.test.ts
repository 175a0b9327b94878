import { expect, test } from 'vitest';
import { codes } from '../testing/traffic.ts';
import { normalize } from './normalize.ts';

const read = (text, release = '2026.11.11', options = {}) => normalize(text, { release, ...options });
const sourcesOf = (result) => result.attachments.map(({ source }) => source);

test.each([
  ['MEDIA:"a.png", "b c.png"', ['a.png', 'b c.png']],
  ['MEDIA:"/w/a.png" "/w/b.png"', ['/w/a.png', '/w/b.png']],
  ['MEDIA:["/w/a.png","/w/b.png"]', ['/w/a.png', '/w/b.png']],
  ['MEDIA:media://inbound/abc123.png', ['media://inbound/abc123.png']],
  ['Hi\rMEDIA:/w/a.png\rBye', ['/w/a.png']],
])('from 2026.11.1, %j attaches %j, and in between it gets a note and no error', (text, sources) => {
  expect([sourcesOf(read(text)), codes(read(text))]).toEqual([sources, []]);
  expect(new Set(codes(read(text, '2026.10.33')))).toEqual(new Set(['reply/rules-unknown']));
  expect(sourcesOf(normalize(text))).not.toEqual(sources);
});

test('one unquoted item makes a list an ordinary line', () => {
  const text = 'MEDIA:"/w/a.png" /w/b.png';
  expect(sourcesOf(read(text))).toEqual(sourcesOf(normalize(text)));
});

test('a Markdown image that spans lines counts where images become files', () => {
  const text = 'See ![the\nchart](https://example.com/a.png)';
  expect([{ channel: 'telegram' }, {}].map((options) => sourcesOf(read(text, undefined, options)))).toEqual([
    ['https://example.com/a.png'],
    [],
  ]);
});

test.each([
  ['http://example.com/a.png', 'media/not-https'],
  ['../a.png', 'media/path-traversal'],
  ['media://outbound/a.png', 'media/unsupported-scheme'],
])('the refused %s leaves the text, and its finding says where the rule is from', (source, code) => {
  const result = read(`Hi\nMEDIA:${source}`);
  expect([result.text.trim(), result.problems]).toMatchObject([
    'Hi',
    [{ code, message: expect.stringContaining('read from OpenClaw’s source') }],
  ]);
  expect(read(`NO_REPLY\nMEDIA:${source}`, undefined, { surface: 'channel' }).silent).toBe(false);
  expect(codes(read(`MEDIA:${source}`, '2026.10.2'))).toEqual([code]);
});

test('words after the keyword stay text', () => expect(read('MEDIA: see below').text).toBe('MEDIA: see below'));

const embedOf = (url) => `[embed url="${url.replace('ID', 'dQw4w9WgXcQ')}" /]`;

test.each([
  'https://youtu.be/ID?t=1m3s',
  'https://m.youtube.com/watch?v=ID&start=9',
  'https://www.youtube.com/shorts/ID',
  'https://youtube-nocookie.com/embed/ID',
])('%s needs no setting', (url) => {
  expect(['2026.11.1', '2026.10.2', '2026.9.6'].map((release) => codes(read(embedOf(url), release)))).toEqual([
    [],
    ['reply/rules-unknown'],
    ['embed/external-blocked'],
  ]);
});

test.each([
  'http://youtu.be/ID',
  'https://youtu.be:8443/ID',
  'https://youtu.be/short',
  'https://youtu.be/ID?t=1&t=2',
  'https://youtu.be/ID?t=soon',
  'https://youtube.com/c/ID',
  'https://youtube.com.example.com/embed/ID',
])('%s is an ordinary outside address', (url) => expect(codes(read(embedOf(url)))).toEqual(['embed/external-blocked']));
