import type { Places } from '../../normalizer/input-places.ts';
import type { Placed } from '../../normalizer/parse-input.ts';
import type { Input } from '../../normalizer/types.ts';
import type { Problem, Span } from '../../problems/problem.ts';

/** One input that a file holds. */
export interface Sample extends Partial<Placed> {
  input: Input;
  /** Where it went, if the file says. */
  channel?: string;
  /** Finds its text in the file. It is asked for only when there is a problem to place. */
  places(): Places;
  /** Where a problem is shown that has no span of its own. */
  home?: Span;
  /** Gives what to report of a problem, if anything. */
  review?(found: Problem): Problem | undefined;
}

export const shiftedBy = (offset: number, places: Places): Places => {
  const shift = <T extends Span>(span: T): T => ({ ...span, start: span.start + offset, end: span.end + offset });
  return { span: (span) => shift(places.span(span)), edit: (edit) => shift(places.edit(edit)) };
};
