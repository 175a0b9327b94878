import type { Span } from '../problems/problem.ts';

/** In order, with those that overlap or touch joined. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) joined.push({ start, end });
  }
  return joined;
}

/** `change` gets each stretch that the spans cover, and `rest` each stretch between them. */
export function replaceSpans(
  text: string,
  spans: Span[],
  change: (part: string) => string,
  rest = (part: string) => part,
): string {
  let result = '';
  let done = 0;
  for (const { start, end } of joinSpans(spans)) {
    result += rest(text.slice(done, start)) + change(text.slice(start, end));
    done = end;
  }
  return result + rest(text.slice(done));
}

/** Where a global pattern matches inside some spans. */
export const spansWithin = (text: string, spans: Span[], pattern: RegExp): Span[] =>
  spans.flatMap(({ start, end }) => spansOf(text.slice(start, end), pattern).map((span) => shifted(span, start)));

export const shifted = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });

/** Where a global pattern's first group stands, at each match that passes a test. The group has to end the match. */
export function spansOf(
  text: string,
  pattern: RegExp,
  counts: (value: string, match: RegExpExecArray) => boolean = () => true,
): Span[] {
  const spans: Span[] = [];
  for (const match of text.matchAll(pattern)) {
    const value = match[1] ?? match[0];
    const end = match.index + match[0].length;
    if (counts(value, match)) spans.push({ start: end - value.length, end });
  }
  return spans;
}
