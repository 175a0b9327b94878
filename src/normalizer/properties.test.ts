import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RELEASES } from '../openclaw/releases.ts';
import { applyFixes } from './input-text.ts';
import { normalize } from './normalize.ts';

const PIECES = [
  ...[
    '\n',
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '    ',
    '\t',
    '`',
    '\n```\n',
    '> ',
    '- ',
    '**',
    '"',
    "'",
    '(',
    ')',
    ',',
    '[',
    ']',
    '|',
    '\\',
    '\u200b',
    '\ud800',
    '…',
    'word',
  ],
  ...[
    '\nMEDIA:',
    '\nMEDIA:',
    'MEDIA :',
    'media: ',
    '/a.png',
    '/My Files/b.ogg',
    '../c.png',
    'd.pdf',
    'http://example.com/e.png',
    'https://example.com/f?sig=1,',
    '![x](',
    'file:///g%20.png',
  ],
  ...[
    '[[reply_to_current]]',
    '[[reply_to:1]]',
    '[[reply_to:2]]',
    '[[audio_as_voice]]',
    '[[reply_to_current]',
    '[[audio-as-voice]]',
    '[[reply_to:',
  ],
  ...[
    '[embed ',
    '[embed ref="a"',
    '[view ref="a"',
    ' ref=b',
    ' url="/x"',
    ' height="9px"',
    ' title="[t]"',
    ' target="x"',
    ' src="/y"',
    ' /]',
    '[/embed]',
  ],
];
const reply = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
const options = fc.record({
  release: fc.constantFrom(...RELEASES),
  surface: fc.constantFrom('control-ui', 'channel'),
  markdownImages: fc.boolean(),
});
const holds = (input, check, numRuns = 3000) => fc.assert(fc.property(input, options, check), { seed: 2026, numRuns });

test('never throws, on any string or JSON value', () => {
  const shaped = fc.record({
    role: fc.constantFrom('assistant', 'user', undefined),
    content: fc.array(
      fc.record({
        type: fc.constantFrom('text', 'canvas', 'attachment', 'audio'),
        text: fc.jsonValue(),
        preview: fc.jsonValue(),
      }),
    ),
    mediaUrls: fc.jsonValue(),
  });
  holds(fc.oneof(reply, fc.string({ unit: 'binary' }), fc.jsonValue(), shaped), (input, settings) => {
    expect(normalize(input, settings).text).toBeTypeOf('string');
  });
});

test('spans and fixes lie inside the text', () => {
  holds(reply, (text, settings) => {
    const { directives, problems } = normalize(text, settings);
    expect(problems.filter(({ span }) => !span)).toEqual([]);
    for (const { start, end } of [...directives, ...problems].flatMap(({ span, fix }) => [span, fix ?? span])) {
      expect(0 <= start && start <= end && end <= text.length).toBe(true);
    }
  });
});

test('a fix removes its problem', () => {
  let fixes = 0;
  holds(reply, (text, settings) => {
    const { problems } = normalize(text, settings);
    for (const { code, fix } of problems.filter((found) => found.fix)) {
      const count = (list) => list.filter((found) => found.code === code).length;
      expect(count(normalize(applyFixes(text, [fix]), settings).problems)).toBeLessThan(count(problems));
      fixes++;
    }
  });
  expect(fixes).toBeGreaterThan(500);
});
