import { expect, test, vi } from 'vitest';
import { describeCall, LONGEST_OUTLINE, outlineOf } from './describe-value.ts';

vi.stubGlobal('Element', class {});

test.each([
  [[new Map([['a', { b: 1 }]]), new Set([1])], 'Map(1) {"a" => {b: 1}} Set(1) {1}'],
  [[new Uint8Array([1, 2]), /a/g, -0, 2n, null, Symbol('s')], 'Uint8Array(2) [1, 2] /a/g -0 2n null Symbol(s)'],
  [[{ draw() {} }, new TypeError('No'), new Date(Number.NaN)], '{draw: ƒ draw()} TypeError: No Invalid Date'],
  [['%d%% of %s%c', 1.5, 'all', 'color: red', [1]], '1% of all [1]'],
  [[Object.create(null), new Array(1e9)], `{} [${'undefined, '.repeat(12)}…]`],
])('a call is shown as in the Console: %#', (args, shown) => {
  expect(describeCall(args)).toBe(shown);
});

test('an object opens level by level, and no getter is called', () => {
  const value = {
    rows: [{ n: 1 }],
    get total() {
      throw new Error('Called');
    },
  };
  value.self = value;
  expect(
    outlineOf(['words', value])
      .split('\n')
      .map((line) => line.split(':')[0]),
  ).toEqual(['{rows', ' rows', '  0', '   n', ' total', ' self', '']);
});

test('an outline that is cut says so', () => {
  const outline = outlineOf([Array.from({ length: 1000 }, () => Array(1000).fill('word'))]);
  expect([outline.length, outline.at(-1)]).toEqual([LONGEST_OUTLINE, '…']);
});
