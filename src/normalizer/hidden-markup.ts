import { PHRASES } from '../openclaw/phrases.ts';
import type { Span } from '../problems/problem.ts';

/** The reasoning markup in a model's text, which the gateway removes with all that is in it. */
export function hiddenSpans(text: string): Span[] {
  const spans: Span[] = [];
  let start: number | undefined;
  for (const { index, 0: tag } of text.matchAll(new RegExp(PHRASES.hiddenMarkup, 'g'))) {
    if (!tag.startsWith('</')) start ??= index;
    else if (start !== undefined) {
      spans.push({ start, end: index + tag.length });
      start = undefined;
    }
  }
  return spans;
}

/** The text as the gateway reads it. The default `filler` keeps every other character at its offset. */
export function withoutHiddenMarkup(text: string, filler = '\n'): string {
  let done = 0;
  const parts = hiddenSpans(text).map(({ start, end }) => {
    const kept = text.slice(done, start);
    done = end;
    return kept + filler.repeat(end - start);
  });
  return parts.join('') + text.slice(done);
}
