import { expect, test } from 'vitest';
import { NEAR_MISSES } from '../testing/near-misses.ts';
import { withAllFixes } from './fix-all.ts';
import { normalize } from './normalize.ts';

const loud = (text, options) =>
  normalize(text, options).problems.flatMap(({ severity, code }) => (severity === 'info' ? [] : code));

test.each(NEAR_MISSES)('%j is %s', (text, code, fixed = text) => {
  expect(loud(text)).toEqual([code]);
  expect(withAllFixes(text, {})).toBe(fixed);
});

test.each([
  'Use <embed src="movie.mp4"> or <canvas ref="chart"> in the template.',
  'See [[Reply to Anna]], [[audio]], [[Voice notes]] and {{reply}} or <reply>.',
  'File: src/data/a.json\nImage: see [image: a cat] or [file: notes](https://example.com/a.pdf).',
  'Social media: twitter/x and the chart.png file. Write MEDIA: and then out.',
  '```\n<embed ref="a" />\n[[reply_to_curent]]\n<qqfile>/data/a.pdf</qqfile>\n```',
  'MEDAL: out/gold.png\nMEMO: out/a.pdf\nMEDIA and/or PRESS\nMEDIA RELEASE: today',
  'Put it at [embed here], and link [[voice]] or [[reply]].',
  'MEDIA:_drafts/a_.png\nMEDIA:out/$5 plan.pdf\nMEDIA:"out/a\\_b.png"\nSee [media: a.png](https://example.com/a.png).',
  '[embed ref="a" title="Bob\'s 销售（总计）" /] `\\[\\[reply_to_current\\]\\]` \\[x\\] a\\_b',
  'MEDIA:/图：a.png /b.png',
  'FILE: docs/notes.md\nDOCUMENT: docs/plan.pdf\nMedia file: out/a.png\nOUTPUT:out/a.png\nCANVAS: 800',
  'The flag is audio_as_voice\nreply_to:42\n[[ reply_to_current]] See [embed](docs.html) and [widget: clock].',
  'MEDIA:out/a.png#2.png\nMEDIA:file:///data/a.png?v=2\nMEDIA:https://example.com/a.png?v=2',
  'Wow![1] See [the plan][2], and `![A][2]`.\n\n[2]: out/a.png',
  'Answer `HEARTBEAT_OK`',
  'HEARTBEAT_OK',
  `${'A long report. '.repeat(30)}HEARTBEAT_OK`,
  '[embed ref="a" /]\nMEDIA:out/a.png',
  '[embed url="/__openclaw__/canvas/documents/a/chart.png" /]',
])('%j stays quiet', (text) => expect(loud(text)).toEqual([]));

test('what is right elsewhere is no problem there', () => {
  expect(loud('<qqimg>/data/a.png</qqimg>', { channel: 'qqbot' })).toEqual([]);
  expect(loud('[embed url="/__openclaw__/canvas/a.html" /]', { release: '2026.7.1' })).toEqual([]);
});

test('NO_REPLY hides a file only in the web chat, and only as the whole text', () => {
  for (const text of ['NO_REPLY\nMEDIA:out/a.png', 'MEDIA:out/a.png\n\nNO_REPLY']) {
    expect(normalize(text).problems.map(({ code }) => code)).toEqual(['reply/hidden-files']);
    expect(loud(text, { channel: 'telegram' })).toEqual([]);
  }
  expect(loud('Answer NO_REPLY then.\nMEDIA:out/a.png')).toEqual([]);
});

test('HEARTBEAT_OK is not said to hide a reply that has a file', () => {
  const messageOf = (text) => normalize(text).problems[0].message;
  expect(messageOf('HEARTBEAT_OK Done.')).toContain('leaves the page');
  expect(messageOf('HEARTBEAT_OK Done.\nMEDIA:out/a.png')).toContain('keeps it in the page');
});
