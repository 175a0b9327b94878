import { lastAtOrBefore } from '../general/sorted.ts';
import type { Span } from '../problems/problem.ts';

/**
 * Finds the next match of a global pattern at or after a position, or Infinity. It remembers its answer, so that many openers
 * looking for one far closer cost one search and not one each.
 */
export function seeker(text: string, search: RegExp): (from: number) => number {
  let searchedFrom = Infinity;
  let found = -1;
  return (from) => {
    if (from < searchedFrom || from > found) {
      search.lastIndex = searchedFrom = from;
      found = search.exec(text)?.index ?? Infinity;
    }
    return found;
  };
}

export function matchAt(sticky: RegExp, text: string, position: number): RegExpExecArray | null {
  sticky.lastIndex = position;
  return sticky.exec(text);
}

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

/** For `shrink`: leaves that edge alone. */
export const NOTHING = /(?!)/;

/** Narrows a span past edge characters. A regex anchored at the end would take quadratic time on long runs. */
export function shrink(text: string, { start, end }: Span, front: RegExp, back = front): Span {
  while (start < end && front.test(text.charAt(start))) start++;
  while (end > start && back.test(text.charAt(end - 1))) end--;
  return { start, end };
}

export const trimSpan = (text: string, span: Span): Span => shrink(text, span, /\s/);
export const slice = (text: string, { start, end }: Span): string => text.slice(start, end);

export function spanAt<T extends Span>(sorted: readonly T[], position: number): T | undefined {
  const span = sorted[lastAtOrBefore(sorted, position, ({ start }) => start)];
  return span && position < span.end ? span : undefined;
}

/** For ascending positions, the line around each. Lines end at LF only. */
export function lineFinder(text: string): (position: number) => Span {
  let line = { start: 0, end: -1 };
  return (position) => {
    if (position > line.end) {
      const end = text.indexOf('\n', position);
      line = { start: position ? text.lastIndexOf('\n', position - 1) + 1 : 0, end: end < 0 ? text.length : end };
    }
    return line;
  };
}
