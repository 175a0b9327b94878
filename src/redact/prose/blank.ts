import { memoized } from '../../general/memoized.ts';
import type { Span } from '../../problems/problem.ts';
import { replaceSpans } from '../spans.ts';

/** Writes filler in place of a text. Its length, spaces and punctuation stay, and with them its Markdown. */
export type Filler = (text: string) => string;

const WORD = /[\p{L}\p{M}\p{So}\p{Co}]+/gu;

const fillerOf =
  (word: (letters: string) => string): Filler =>
  (text) =>
    text.replace(/\p{N}/gu, (digit) => '0'.repeat(digit.length)).replace(WORD, word);

export const plainFiller = fillerOf(({ length }) => 'x'.repeat(length));

/** Words that differ get different runs of x and X, drawn at random, so copies that differ still do. */
export function tellingFiller(): Filler {
  const caseOf = memoized(() => (Math.random() < 0.5 ? 'x' : 'X'));
  // Each letter depends only on those just before it, so a word that is cut keeps its opening.
  return fillerOf((word) =>
    Array.from({ length: word.length }, (_, at) => caseOf(word.slice(Math.max(0, at - 20), at + 1))).join(''),
  );
}

export const blankOutside = (text: string, kept: Span[], filler: Filler): string =>
  replaceSpans(text, kept, (part) => part, filler);

/** Filler for words that also tell things apart: each gets a number of its own, at the same length. */
export class Pseudonyms {
  readonly #counts = new Map<string, number>();

  readonly of = memoized((name) => {
    const blank = plainFiller(name);
    const count = this.#counts.get(blank) ?? 0;
    const digits = [...(count ? count.toString(32) : '')];
    this.#counts.set(blank, count + 1);
    return blank.replace(/[x0]/g, (filler) => digits.shift() ?? filler);
  });
}
