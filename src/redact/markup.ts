import { lastAtOrBefore } from '../general/sorted.ts';
import type { Span } from '../problems/problem.ts';
import { spansOf } from './spans.ts';

const CODE = /<(?:script|style)\b[\s\S]*?(?:<\/(?:script|style)|$)|<[a-z][\w-]*\s(?:[^<>"]|"[^"<]*"){1,100000}>/gi;

/** Tells the scripts, styles and tags in a text from its prose. There, a word that is crossed out would break a widget. */
export class Markup {
  readonly #text: string;
  #code?: Span[];

  constructor(text: string) {
    this.#text = text;
  }

  isCode(position: number): boolean {
    this.#code ??= spansOf(this.#text, CODE);
    return position < (this.#code[lastAtOrBefore(this.#code, position, ({ start }) => start)]?.end ?? 0);
  }
}
