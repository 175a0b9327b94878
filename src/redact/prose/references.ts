import { hasScheme, isRooted } from '../../normalizer/media/reference.ts';
import type { Span } from '../../problems/problem.ts';
import { spansOf } from '../spans.ts';
import { blankOutside, plainFiller } from './blank.ts';

const namesFile = (word: string) => /.\.[a-z\d]{1,10}(?:[?#]|\W*$)/i.test(word);
const isPathLike = (word: string) =>
  /[/\\]/.test(word) || namesFile(word) || isRooted(word) || (hasScheme(word) && /:\S/.test(word));

/** The part of what the parser took for a reference that is one. A caption before or after it is prose. */
export function referenceIn(source: string): Span[] {
  const words = spansOf(source, /\S+/g).map((span) => ({ ...span, word: source.slice(span.start, span.end) }));
  const from = words.findIndex(({ word }) => isPathLike(word));
  const rest = from < 0 ? [] : words.slice(from);
  const last = rest.find(({ word }) => namesFile(word)) ?? rest.findLast(({ word }) => isPathLike(word));
  return rest[0] && last ? [{ start: rest[0].start, end: last.end }] : [];
}

export const blankReference = (source: string): string => blankOutside(source, referenceIn(source), plainFiller);

const lastPart = (reference: string) => reference.slice(Math.max(reference.lastIndexOf('/'), reference.lastIndexOf('\\')) + 1);

/** The references and ids that some turns name, each as an export without prose spells it. */
export class References {
  readonly #spellings = new Map<string, string>();

  constructor(sources: string[], ids: string[]) {
    for (const id of ids) if (!/\s/.test(id)) this.#spellings.set(id, id);
    for (const source of sources) {
      const blank = blankReference(source);
      this.#spellings.set(source, blank).set(lastPart(source), lastPart(blank));
    }
  }

  spelling(text: string): string | undefined {
    return this.#spellings.get(text);
  }

  /** How much of a text's opening is the name of one of the files. */
  openingOf(text: string): string | undefined {
    const ends = [...text.slice(0, 300).matchAll(/\s|$/g)].map(({ index }) => index).reverse();
    return ends.map((end) => this.#spellings.get(text.slice(0, end))).find(Boolean);
  }
}
