import { expect, test } from 'vitest';
import { changesBetween } from './changes.ts';

const marked = (before, after) =>
  changesBetween(before, after)
    .map(({ value, added, removed }) => (added ? `{+${value}}` : removed ? `{-${value}}` : value))
    .join('');

test.each([
  ['Hi\nMEDIA:/c.png', 'Hi\nMEDIA:/a.png\nMEDIA:/c.png', 'Hi\n{+MEDIA:/a.png\n}MEDIA:/c.png'],
  ['MEDIA:/a.png is here', 'MEDIA:/b.png is here', '{-MEDIA:/a.png}{+MEDIA:/b.png} is here'],
  ['今天很好。', '今天不好。', '今天{-很}{+不}好。'],
])('%j to %j changes whole words', (before, after, expected) => expect(marked(before, after)).toBe(expected));
