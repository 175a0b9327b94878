import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CodeMap } from './code-map.ts';
import { afterLastFence } from './fences.ts';
import { markdownBlocks } from './markdown.ts';

const LINES = [
  ...['```', '```', '```', '```js', '````', '~~~', '~~~', '``` ', '``` `', '```|a', '-|-', '```\r', 'a\r```'],
  ...['', '', 'words', '- item', '2. item', '> quote', '> ```', '  ```', '- ```', '    code', '===', '<div>'],
];

test('a part of a text has the blocks of code that the whole has, whichever question comes first', () => {
  const texts = fc
    .array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 14, size: 'max' })
    .map((lines) => lines.join('\n'));
  const property = fc.property(texts, fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), (text, picks) => {
    const blocks = markdownBlocks(text).filter(({ type }) => type === 'fence' || type === 'code_block');
    const map = new CodeMap(text, 0);
    // Nothing asks about half of a line break.
    for (const position of picks.map((pick) => pick % (text.length || 1)).filter((at) => text[at] !== '\r')) {
      const code = map.at(position);
      const block = blocks.find(({ start, end }) => start <= position && position < end);
      expect(code?.form === 'block' ? code.start : undefined).toBe(block?.start);
    }
  });
  return fc.assert(property, { seed: 2026, numRuns: 10_000 });
});

test('the fences before a directive need no parse, unless a list may hold one', () => {
  const plain = '```js\na\n```\nWords\n~~~\n```\n~~~\nMEDIA:a.png';
  expect(afterLastFence(plain, 0, plain.indexOf('MEDIA'))).toBe(plain.indexOf('MEDIA'));
  const listed = '```\na\n```\n- ```\n```\n```\nMEDIA:a.png';
  expect(afterLastFence(listed, 0, listed.indexOf('MEDIA'))).toBe(listed.indexOf('- '));
});
