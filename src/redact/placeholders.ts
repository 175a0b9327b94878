import { memoized } from '../general/memoized.ts';

/** The others stay, because they decide how an address, a directive or Markdown is read, or mark what was hidden before. */
export const HIDEABLE = /[^\s/#?:@.&=…*•"'\\`[\]()<>{}!]/g;
/** What crossing out leaves, for a viewer to mark. */
export const CROSSED_OUT = /x(?:[^\w\s]{0,2}x)+[\da-v]{0,2}|\[removed\]|•+/i;

const hideableOf = (secret: string) => secret.match(HIDEABLE)?.join('') ?? '';

export const isHidden = (secret: string): boolean => /^x(?:x+[\da-v]{0,4})?$/.test(hideableOf(secret) || 'x');

/** Different secrets get different placeholders, so what was told apart by one still is. */
export class Placeholders {
  /** How many there are of each length. */
  readonly #counts = new Map<number, number>();
  readonly #next = memoized(({ length }) => {
    const count = (this.#counts.get(length) ?? 0) + 1;
    this.#counts.set(length, count);
    return `xx${count.toString(32).padStart(length, 'x').slice(-length).slice(2)}`;
  });

  /** One character for each hideable one. It always opens with x, so that it never looks like data. */
  of(secret: string): string {
    return isHidden(secret) ? hideableOf(secret) : this.#next(hideableOf(secret));
  }
}
