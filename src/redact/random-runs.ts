import type { Span } from '../problems/problem.ts';
import { isRandom, isWordy } from './randomness.ts';
import { shifted } from './spans.ts';
import { withoutPercentEscapes } from './unescape.ts';

/** The characters of keys in hex and in both kinds of base64. */
const RUN = /[\w+/-]{8,}/g;
const SEGMENT = /[a-z\d](?:[\w+-]*[a-z\d])?/gi;
/** A shorter piece between two slashes gives nothing away. */
const SHORTEST_SEGMENT = 6;
const LONGEST_KEY = 256;
/** A file's bytes and the sandbox's policy look random, and a preview needs both. */
const BEFORE_DATA = /(?:;base64,|\/mcp-app-sandbox\?(?:\w+=\w*&)*csp=)$/;

/** Finds what a machine made and is long enough to be a key, whatever its format, apart from ids and the names of files. */
export class RandomRuns {
  readonly #names = new Set<string>();
  /** The runs that were found, by their first characters. */
  readonly #found = new Map<string, Set<string>>();

  /** An id or a path, whose parts stay wherever they stand. */
  spare(name: string): void {
    for (const [segment] of name.matchAll(SEGMENT)) if (segment.length >= SHORTEST_SEGMENT) this.#names.add(segment);
  }

  learn(run: string): void {
    const opening = run.slice(0, 8);
    if (run.length <= LONGEST_KEY) this.#found.set(opening, (this.#found.get(opening) ?? new Set()).add(run));
  }

  /** Whether this is what a cut has left of a run that is hidden elsewhere. */
  isOpening(piece: string): boolean {
    const whole = isWordy(piece) ? undefined : this.#found.get(piece.slice(0, 8));
    if (!whole || whole.has(piece) || this.#names.has(piece)) return false;
    return [...whole].some((run) => run.startsWith(piece) && !this.#names.has(run));
  }

  /** Whether it was found in chat text, so that a document must not show it either. */
  readonly isFound = (run: string): boolean => this.#found.get(run.slice(0, 8))?.has(run) === true;

  spansIn(encoded: string): Span[] {
    const { text, written: place } = withoutPercentEscapes(encoded);
    return [...text.matchAll(RUN)].flatMap(({ 0: written, index }) => {
      // In JSON, the letter after a backslash belongs to the escape.
      const start = index + Number(text[index - 1] === '\\' && /^[nrtbf]/.test(written) && !this.#names.has(written));
      const run = text.slice(start, index + written.length);
      const segments = this.#secretSegments(run);
      if (!segments.length || BEFORE_DATA.test(text.slice(Math.max(0, start - 100), start))) return [];
      return segments.map((span) => place(shifted(span, start)));
    });
  }

  /** A run with slashes is a path or base64, so each part is judged, and replaced, by itself. */
  #secretSegments(run: string): Span[] {
    if (this.#names.has(run)) return [];
    const segments = [...run.matchAll(SEGMENT)].filter(([part]) => part.length >= SHORTEST_SEGMENT && !this.#names.has(part));
    const isBase64 = segments.length > 0 && run.includes('/') && isRandom(run);
    return segments
      .filter(([part]) => isRandom(part) || (isBase64 && !isWordy(part)))
      .map(({ 0: part, index }) => ({ start: index, end: index + part.length }));
  }
}
