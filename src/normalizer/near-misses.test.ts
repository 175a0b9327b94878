import { expect, test } from 'vitest';
import { withAllFixes } from './fix-all.ts';
import { normalize } from './normalize.ts';

const loud = (text, options) =>
  normalize(text, options).problems.flatMap(({ severity, code }) => (severity === 'info' ? [] : code));

test.each([
  ['MEDIA:out/a.png [embed ref="cv_1" /]', 'embed/on-media-line', 'MEDIA:out/a.png\n[embed ref="cv_1" /]'],
  ['**MEDIA:out/a.png** [embed ref="cv_1" /]', 'media/not-at-line-start', 'MEDIA:out/a.png\n [embed ref="cv_1" /]'],
  [
    '[embed ref="a" title="A"\nAnd more.\n[embed ref="b" /]',
    'embed/unclosed',
    '[embed ref="a" title="A" /]\nAnd more.\n[embed ref="b" /]',
  ],
  ['[embed ref="a" [embed ref="b" /]', 'embed/unclosed', '[embed ref="a" /] [embed ref="b" /]'],
  ['<embed ref="a" />', 'embed/misspelled', '[embed ref="a" /]'],
  ['{{embed ref="a" title="A"}}', 'embed/misspelled', '[embed ref="a" title="A" /]'],
  ['[embedd ref="a" /]', 'embed/misspelled', '[embed ref="a" /]'],
  ['[canvas ref="a" /]', 'embed/misspelled', '[embed ref="a" /]'],
  ['[embed:cv_1]', 'embed/misspelled', '[embed ref="cv_1" /]'],
  [
    '<iframe src="/__openclaw__/canvas/documents/a/index.html"></iframe>',
    'embed/misspelled',
    '[embed url="/__openclaw__/canvas/documents/a/index.html" /]',
  ],
  ['[embed ref="canvas/documents/a/index.html" /]', 'embed/invalid-ref', '[embed ref="a" /]'],
  [
    '[embed ref="a" title=Weekly builds height="200" /]',
    'embed/unquoted-value',
    '[embed ref="a" title="Weekly builds" height="200" /]',
  ],
  ['[embed ref="a" title=Bob’s chart /]', 'embed/unquoted-value', '[embed ref="a" title="Bob’s chart" /]'],
  ['[[reply_to_curent]] Yes.', 'tag/malformed', '[[reply_to_current]] Yes.'],
  ['[[replay_to:7]] Yes.', 'tag/malformed', '[[reply_to:7]] Yes.'],
  ['{{reply_to_current}} Yes.', 'tag/malformed', '[[reply_to_current]] Yes.'],
  ['[[send_as_voice]]\nMEDIA:out/a.ogg', 'tag/malformed', '[[audio_as_voice]]\nMEDIA:out/a.ogg'],
  ['**MEDIA:out/annual report.pdf**', 'media/not-at-line-start', 'MEDIA:"out/annual report.pdf"'],
  ['**MEDIA:annual report.pdf**', 'media/not-at-line-start', 'MEDIA:"annual report.pdf"'],
  ['<qqimg>/data/a.png</qqimg>', 'media/markup', 'MEDIA:/data/a.png'],
  ['[image: out/a.png]', 'media/markup', 'MEDIA:out/a.png'],
  ['<file path="/data/a.pdf" />', 'media/markup', 'MEDIA:/data/a.pdf'],
  ['FILE:/data/a.pdf', 'media/markup', 'MEDIA:/data/a.pdf'],
  ['![The chart](out/a.png "Third quarter")', 'media/markdown-image', 'The chart: Third quarter\nMEDIA:out/a.png'],
  ['[The plan](file:///data/a.pdf)', 'media/markup', 'The plan\nMEDIA:/data/a.pdf'],
  ['media:out/b.png "Quarterly numbers"', 'media/swallowed-text', 'media:out/b.png\n"Quarterly numbers"'],
  ['MEIDA:out/a.png', 'media/misspelled', 'MEDIA:out/a.png'],
  ['- **MEDA: /data/annual report.pdf**', 'media/misspelled', 'MEDIA:"/data/annual report.pdf"'],
  ['MEDIA out/a.png', 'media/misspelled', 'MEDIA:out/a.png'],
  ['![[out/a.png]]', 'media/markup', 'MEDIA:out/a.png'],
  ...['<>', '{}', '""', '“”'].map(([open, close]) => [
    `${open}MEDIA:out/a.png${close}`,
    'media/not-at-line-start',
    'MEDIA:out/a.png',
  ]),
  ['||MEDIA:out/a.png||', 'media/not-at-line-start', 'MEDIA:out/a.png'],
  ['[embed cv_1]', 'embed/misspelled', '[embed ref="cv_1" /]'],
  ['[[embed ref="a"]]', 'embed/unclosed', '[embed ref="a" /]'],
  ['[[embed ref="a" /]]', 'embed/misspelled', '[embed ref="a" /]'],
  ['[[voice]]\nMEDIA:out/a.ogg', 'tag/malformed', '[[audio_as_voice]]\nMEDIA:out/a.ogg'],
  ['[[reply]] Yes.', 'tag/malformed', '[[reply_to_current]] Yes.'],
  ['[embed ref="chart.html" /]', 'embed/invalid-ref'],
  ['[embed ref="my chart" /]', 'embed/invalid-ref'],
  ['\\[\\[reply\\_to\\_current\\]\\] Yes.', 'tag/malformed', '[[reply_to_current]] Yes.'],
  ['［［reply_to:7］］ Yes.', 'tag/malformed', '[[reply_to:7]] Yes.'],
  ['［embed ref="a" /］', 'embed/misspelled', '[embed ref="a" /]'],
  ['\\[embed ref="a" /\\]', 'embed/unclosed', '[embed ref="a" /]'],
  ['[embed ref=&quot;a&quot; /]', 'embed/unquoted-value', '[embed ref="a" /]'],
  ['Here.\nＭＥＤＩＡ：out/a.png', 'media/misspelled', 'Here.\nMEDIA:out/a.png'],
  ['MEDIA\\:out/a.png', 'media/misspelled', 'MEDIA:out/a.png'],
  ['Here.\\nMEDIA:out/a.png', 'media/not-at-line-start', 'Here.\\n\nMEDIA:out/a.png'],
  ['<b>MEDIA:out/a.png</b>', 'media/not-at-line-start', 'MEDIA:out/a.png'],
  ['[media: out/a.png]', 'media/not-at-line-start', 'MEDIA:out/a.png'],
  ['[media path="out/a.png" /]', 'media/markup', 'MEDIA:out/a.png'],
  ...['mediaUrl: out/a.png', 'MEDIA - out/a.png', 'MEDIA(out/a.png)'].map((text) => [
    text,
    'media/misspelled',
    'MEDIA:out/a.png',
  ]),
  ...['out/a.png<br>', '_out/a.png_', 'path=out/a.png', '{"path":"out/a.png"}'].map((rest) => [
    `MEDIA:${rest}`,
    'media/swallowed-text',
    'MEDIA:out/a.png',
  ]),
  ['MEDIA:out/a.png\\nMEDIA:out/b.png', 'media/swallowed-text', 'MEDIA:out/a.png\nMEDIA:out/b.png'],
  ['MEDIA:["out/a.png","out/b.png"]', 'media/markup', 'MEDIA:out/a.png\nMEDIA:out/b.png'],
  ['MEDIA:$HOME/a.png', 'media/unexpanded', 'MEDIA:~/a.png'],
  ['MEDIA:www.example.com/a.png', 'media/unexpanded', 'MEDIA:https://www.example.com/a.png'],
  ['MEDIA:out/*.png', 'media/unexpanded'],
  ['![Chart](/__openclaw__/canvas/documents/a/index.html)', 'media/markdown-image'],
  ["[embed title='Bob's chart' ref='a' /]", 'embed/quote-in-value', `[embed title="Bob's chart" ref='a' /]`],
  ['[embed ref="a" title="The "best" day" /]', 'embed/quote-in-value', '[embed ref="a" title="The “best” day" /]'],
  ['[embed ref="a" title="A \\"b\\"" /]', 'embed/quote-in-value', '[embed ref="a" title="A “b”" /]'],
  ['[[audio_as_voice:true]]\nMEDIA:out/a.ogg', 'tag/malformed', '[[audio_as_voice]]\nMEDIA:out/a.ogg'],
  ['[[reply_to_current:12]] Yes.', 'tag/malformed'],
  ['[embed url="/__openclaw__/canvas/render.png" /]', 'embed/not-served'],
  ['All is well. HEARTBEAT_OK', 'reply/heartbeat-token'],
  ['**HEARTBEAT_OK** All is well.', 'reply/heartbeat-token'],
  ['MEDIA:out/meeting.ics', 'media/refused-type'],
])('%j is %s', (text, code, mended = text) => {
  expect(loud(text)).toEqual([code]);
  expect(withAllFixes(text, {})).toBe(mended);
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
