import { describe, expect, test } from 'vitest';
import { rulesFor, rulesNotice } from '../openclaw/releases.ts';
import { isWarningOrError } from '../problems/problem.ts';
import { codes } from '../testing/traffic.ts';
import { withAllFixes } from './fix-all.ts';
import { applyFixes, textOf } from './input-text.ts';
import { LONGEST_TEXT, normalize } from './normalize.ts';

describe('near misses', () => {
  test.each([
    ['- MEDIA:/a.png', 'media/not-at-line-start', 'MEDIA:/a.png'],
    ['1. **MEDIA:** /a.png', 'media/not-at-line-start', 'MEDIA:/a.png'],
    ['> MEDIA:https://example.com/a.png', 'media/not-at-line-start', 'MEDIA:https://example.com/a.png'],
    ['\u200bMEDIA:/a.png', 'media/not-at-line-start', 'MEDIA:/a.png'],
    ['See MEDIA:/My Files/a.png for more', 'media/not-at-line-start', 'See\nMEDIA:"/My Files/a.png"\nfor more'],
    ['MEDIA：/a.png', 'media/misspelled', 'MEDIA:/a.png'],
    ['MEDIA /a.png', 'media/misspelled', 'MEDIA:/a.png'],
    ['MEDIA:/a.png the new chart', 'media/swallowed-text', 'MEDIA:/a.png\nthe new chart'],
    ['MEDIA:out/a.png (final)', 'media/swallowed-text', 'MEDIA:out/a.png\n(final)'],
    ['MEDIA:/a.png.', 'media/swallowed-text', 'MEDIA:/a.png'],
    ['MEDIA:a.png b.png', 'media/swallowed-text', 'MEDIA:a.png\nMEDIA:b.png'],
    ['MEDIA:/a.png,/b.png', 'media/swallowed-text', 'MEDIA:/a.png\nMEDIA:/b.png'],
    ['MEDIA:/a.png and /b.png', 'media/swallowed-text', 'MEDIA:/a.png\nMEDIA: /b.png'],
    ['MEDIA:“/a.png”', 'media/swallowed-text', 'MEDIA:/a.png'],
    ['MEDIA:<https://example.com/a.png>', 'media/swallowed-text', 'MEDIA:https://example.com/a.png'],
    ['MEDIA:out/My Files/a.png', 'media/split-path', 'MEDIA:"out/My Files/a.png"'],

    ['MEDIA:https://example.com/A_(b)', 'media/trimmed-punctuation', 'MEDIA:"https://example.com/A_(b)"'],
    ['MEDIA:a.png\r\nDone', 'media/no-reference', 'MEDIA:"a.png"\nDone'],
    ['MEDIA:\n/a.png', 'media/no-reference', 'MEDIA:/a.png'],
    ['![plan](out/plan.png)', 'media/markdown-image', 'plan\nMEDIA:out/plan.png'],
    ['Hi [[reply_to:12] there', 'tag/malformed', 'Hi [[reply_to:12]] there'],
    ['[reply_to_current] Hi', 'tag/malformed', '[[reply_to_current]] Hi'],
    ['[[reply to current]] Hi', 'tag/malformed', '[[reply_to_current]] Hi'],
    ['[[reply_to=7]] Hi', 'tag/malformed', '[[reply_to:7]] Hi'],
    ['[embed ref="a" / ]', 'embed/unclosed', '[embed ref="a" /]'],
    ['[embed ref=“a” /]', 'embed/unquoted-value', '[embed ref="a" /]'],
    ['[embed src="/__openclaw__/canvas/a" /]', 'embed/no-source', '[embed url="/__openclaw__/canvas/a" /]'],
    ['[embed ref="a" title="A [b]" /]', 'embed/bracket-in-value', '[embed ref="a" title="A (b)" /]'],
    ['[embed ref="a"]Read me[/embed]', 'embed/body-discarded', '[embed ref="a" /]Read me'],
    ['[embed ref="a" height="300px" /]', 'embed/height-ignored', '[embed ref="a" height="300" /]'],
  ])('%j is %s', (text, code, fixed) => {
    const result = normalize(text);
    expect(codes(result)).toEqual([code]);
    expect(applyFixes(text, [result.problems[0].fix])).toBe(fixed);
  });

  test.each([
    'Social media: we post on Fridays.',
    'Media: contact the press office',
    '**Media:** https://example.com/press',
    'SOCIAL MEDIA: https://example.com/us',
    'Set SOCIAL_MEDIA:/etc/a.json in the file.',
    'Use the MEDIA: prefix for files.',
    'multimedia:/usr/share/a.png',
    'See [[Reply to customers]] and a[[0]], or [reply to current](#x).',
    'headers[reply_to] = 1',
    '[view source](https://example.com) and [embed this video](https://example.com)',
    '```css\n@media (min-width: 1px) {}\nMEDIA=/srv/a.png\n```',
    'MEDIA:/data/v1.2 final/a.png',
    'MEDIA:/data/Screen Shot 2026-01-02 at 10.11.12.png',
    'MEDIA:https://example.com/a.png, https://example.com/b.png',
    'MEDIA:https://example.com/a.png the new chart',
    'MEDIA:https://example.com/a.png?crop=b.jpg,20',
    'MEDIA:`/data/a.png`',
  ])('%j raises no alarm', (text) => {
    expect(normalize(text).problems).toEqual([]);
  });
});

test('a span points at the input, whatever earlier steps removed', () => {
  const text = '[[reply_to_current]]  Hi\r\n\r\n\r\n[embed ref="a" /] MEDIA:../a.png';
  const { span, message } = normalize(text).problems[0];
  expect(text.slice(span.start, span.end)).toBe('MEDIA:../a.png');
  expect(message).toMatch(/“\.\.\/a\.png”.*leave the folders.*vanishes/);
});

test('a fix lands in the right block of a message', () => {
  const message = {
    role: 'assistant',
    content: [{ type: 'text', text: 'One' }, { type: 'image' }, { type: 'text', text: '[embed ref="a"]' }],
  };
  expect(textOf(applyFixes(message, [normalize(message).problems[0].fix]))).toBe('One\n[embed ref="a" /]');
});

test('text past the limit gets one problem of its own', () => {
  expect(codes(normalize('MEDIA:../a\n'.repeat(LONGEST_TEXT / 10)))).toEqual(['input/too-large']);
  expect(normalize('a'.repeat(LONGEST_TEXT)).problems).toEqual([]);
});

test.each([
  ['2026.4.1', '2026.5.7'],
  ['2026.5.9', '2026.5.7'],
  ['2026.7.1-beta.2', '2026.7.1'],
  ['2026.8.3', '2026.8.1'],
  ['2026.10.1', '2026.9.6'],
  ['dev', '2026.9.6'],
])('version %s gets the rules of %s, and says so', (version, release) => {
  expect(rulesFor(version).release).toBe(release);
  expect(rulesNotice(version)).toContain(release);
  expect(rulesNotice(release)).toBeUndefined();
});

test('a gateway newer than any known is called so', () => {
  expect(rulesNotice('2026.10.1')).toContain('newer');
  for (const known of ['2026.5.3-1', '2026.6.35', '2026.9.1']) expect(rulesNotice(known)).toBeUndefined();
});

describe('quirks found by comparison with the real parsers', () => {
  test.each([
    ['MEDIA:/\n[[reply_to:a  b]]', { surface: 'channel' }, { replyToId: 'a b' }],
    ['[[reply_to:a  b]]\nMEDIA:/', { release: '2026.7.1' }, { replyToId: 'a  b' }],
    ['MEDIA:/a b.png  \nDone', { release: '2026.7.1' }, { attachments: [{ source: '/a b.png  ' }] }],
    ['\tMEDIA:/a.png\n[[reply_to:1]]', {}, { attachments: [] }],
    ['MEDIA:/a.png"} x out/b.png', {}, { attachments: [{ source: '/a.png' }, { source: 'out/b.png' }] }],
    [
      '![a [b]](https://example.com/a.png)',
      { release: '2026.5.7', surface: 'channel', markdownImages: true },
      { attachments: [] },
    ],
  ])('%j with %j', (text, options, outcome) => {
    expect(normalize(text, options)).toMatchObject(outcome);
  });
});

test('an older release keeps a canvas block that has no preview', () => {
  const message = { role: 'assistant', content: [{ type: 'canvas' }] };
  expect(normalize(message, { release: '2026.7.1' }).canvases).toStrictEqual([{ type: 'canvas' }]);
  expect(normalize(message).canvases).toEqual([]);
});

test.each([
  ['Done.\n{"text": "Yours.", "mediaUrls": ["/a.png", "/My Files/b.png"]}', ['/a.png', '/My Files/b.png']],
  ['Sent:\n{\n  "mediaUrl": "out/a.png"\n}\nEnjoy.', ['out/a.png']],
  ['Your chart: <img src="/home/user/a.png" alt="Chart"> as asked.', ['/home/user/a.png']],
  ['<audio controls src="out/a.mp3"></audio>', ['out/a.mp3']],
  ['[Download](file:///mnt/data/a.pdf)', ['/mnt/data/a.pdf']],
  ['Done. [embed url="/home/user/a.xlsx" title="A" /]', ['/home/user/a.xlsx']],
  ['**MEDIA:"out/a.csv" "out/my b.wav"**', ['out/a.csv', 'out/my b.wav']],
  ['> MEDIA:out/a.png, out/b.png and more', ['out/a.png', 'out/b.png']],
])('%j is flagged, and its fixes attach what was meant', (text, meant) => {
  expect(normalize(text).problems.some(isWarningOrError)).toBe(true);
  expect(normalize(withAllFixes(text, {})).attachments.map(({ source }) => source)).toEqual(meant);
});

test.each([
  '```json\n{"mediaUrl": "/a.png"}\n```',
  'Write <img src="/images/logo.png"> in the header.',
  '<figure>\n<img src="img/logo.png">\n</figure>',
  '<img src="https://example.com/a.png">',
  'See [the report](out/report.pdf).',
])('%j is no attempt to attach', (text) => {
  expect(normalize(text).problems).toEqual([]);
});

test.each([
  ['[embed ref="a" title=“The “big” one” /]', '[embed ref="a" title="The “big” one" /]'],
  ['[embed ref="a" title=“Bob’s week” /]', '[embed ref="a" title="Bob’s week" /]'],
  ['[embed ref="a" title=“Never closed /]'],
  ['| a | b |\n|---|---|\n| x | MEDIA:out/a.png |\n| y | z |'],
  ['a | b\n--|--\nx | <img src="/tmp/a.png">'],
  ['MEDIA:sandbox:/out/a.csv'],
  ['[The table](sandbox:/out/a.csv)'],
])('%j has a problem, and a fix only if that is right', (reply, fixed = reply) => {
  expect(normalize(reply).problems).not.toEqual([]);
  expect(withAllFixes(reply, {})).toBe(fixed);
});
