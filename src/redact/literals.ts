import type { Span } from '../problems/problem.ts';

export const SHORTEST_LITERAL = 6;

/** Finds any of many texts in one pass, however many there are. */
export class Literals {
  /** The lengths of those that begin alike. */
  readonly #lengths = new Map<string, Set<number>>();
  /** Each text, and how much of its start only tells where the rest is. */
  readonly #leads = new Map<string, number>();

  add(lead: string, value: string): void {
    const literal = lead + value;
    const opening = literal.slice(0, SHORTEST_LITERAL);
    this.#lengths.set(opening, (this.#lengths.get(opening) ?? new Set()).add(literal.length));
    this.#leads.set(literal, lead.length);
  }

  spansIn(text: string): Span[] {
    const spans: Span[] = [];
    for (let at = 0; this.#leads.size && at + SHORTEST_LITERAL <= text.length; at++) {
      for (const length of this.#lengths.get(text.slice(at, at + SHORTEST_LITERAL)) ?? []) {
        const lead = this.#leads.get(text.slice(at, at + length));
        if (lead !== undefined && at + length <= text.length) spans.push({ start: at + lead, end: at + length });
      }
    }
    return spans;
  }
}
