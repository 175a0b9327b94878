import type { Span } from '../../problems/problem.ts';
import { spansOf } from '../spans.ts';

/** Each word costs a reading, and no attempt at a directive needs this many. */
const MOST_WORDS = 50;

/**
 * A near miss can be spelled in any way, so no list holds its syntax. These are the words of one without which it would
 * be read differently. `blank` is the same text with filler for its prose.
 */
export function neededWords(written: string, blank: string, read: (text: string) => string): Span[] {
  const reading = written === blank ? undefined : read(written);
  if (reading === undefined || read(blank) === reading) return [];
  const words = spansOf(written, /\p{L}+/gu).filter(({ start, end }) => written.slice(start, end) !== blank.slice(start, end));
  if (words.length > MOST_WORDS) return [];
  const needed: Span[] = [];
  let text = written;
  for (const word of words) {
    const without = text.slice(0, word.start) + blank.slice(word.start, word.end) + text.slice(word.end);
    if (read(without) === reading) text = without;
    else needed.push(word);
  }
  return needed;
}
