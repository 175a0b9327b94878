import { normalize } from '../../normalizer/normalize.ts';
import { slice } from '../../normalizer/scan.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { quote, type Span } from '../../problems/problem.ts';
import { type Finding, inferred } from './finding.ts';

/** Only a raw-stream log has this markup, which the gateway removes with all that is in it. */
function hiddenSpans(text: string): Span[] {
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

/** The text as the gateway reads it, with every other character in its place. */
export function withoutHiddenMarkup(text: string): string {
  let done = 0;
  const parts = hiddenSpans(text).map(({ start, end }) => {
    const kept = text.slice(done, start);
    done = end;
    return kept + '\n'.repeat(end - start);
  });
  return parts.join('') + text.slice(done);
}

/** A directive that the model wrote only there. */
export function hiddenDirectives(text: string, events: number[]): Finding[] {
  const rest = withoutHiddenMarkup(text);
  return hiddenSpans(text).flatMap((hidden) => {
    const inner = slice(text, hidden).replace(new RegExp(PHRASES.hiddenMarkup, 'g'), '\n');
    const written = normalize(inner).directives.flatMap(({ accepted, span }) => (accepted && span ? slice(inner, span) : []));
    return written
      .filter((directive) => !rest.includes(directive))
      .map((directive) =>
        inferred('reply/hidden-directive', {
          what: `${quote(directive)} stands only inside markup that the gateway removes.`,
          effect: 'It does nothing.',
          events,
        }),
      );
  });
}
