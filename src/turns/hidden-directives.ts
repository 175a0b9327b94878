import { hiddenSpans, withoutHiddenMarkup } from '../normalizer/hidden-markup.ts';
import { normalize } from '../normalizer/normalize.ts';
import { slice } from '../normalizer/scan.ts';
import { PHRASES } from '../openclaw/phrases.ts';
import { quote } from '../problems/problem.ts';
import { type Finding, inferred } from './receipts/finding.ts';

/** The directives that the model wrote only inside reasoning markup, which only a raw-stream log has. */
export function hiddenDirectives(text: string, events: number[]): Finding[] {
  const rest = withoutHiddenMarkup(text);
  return hiddenSpans(text).flatMap((hidden) => {
    const inner = slice(text, hidden).replace(new RegExp(PHRASES.hiddenMarkup, 'g'), '\n');
    const written = normalize(inner).directives.flatMap(({ accepted, span }) => (accepted && span ? slice(inner, span) : []));
    return written
      .filter((directive) => !rest.includes(directive))
      .map((directive) =>
        inferred('reply/hidden-directive', {
          what: `${quote(directive)} is inside reasoning markup, which the gateway removes.`,
          effect: 'It does nothing.',
          events,
        }),
      );
  });
}
