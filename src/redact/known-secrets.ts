import type { Span } from '../problems/problem.ts';
import { Literals } from './literals.ts';
import { spansOf } from './spans.ts';
import { withoutAnyEscapes } from './unescape.ts';

/** This many letters and digits in a row count as part of a secret, whatever stands between them. */
const STRETCH = 10;
/** Every stretch holds a whole piece that starts at a multiple of this, so only those places need a look. */
const PIECE = STRETCH / 2;
/** Shorter values turn up in ordinary text by chance. */
const SHORTEST = 6;
/** How much punctuation can stand between two letters of a short value. */
const WIDEST_GAP = 3;

const BETWEEN = '\\0-/:-@[-`{-\\xa0\\u2000-\\u206f';
const PUNCTUATION = new RegExp(`[${BETWEEN}]+`, 'g');
const LETTERS = new RegExp(`[^${BETWEEN}]+`, 'g');

const lettersOf = (text: string) => text.replace(PUNCTUATION, '');

function placesOfLetters(text: string): number[] {
  const places: number[] = [];
  for (const { index, 0: run } of text.matchAll(LETTERS))
    for (let offset = 0; offset < run.length; offset++) places.push(index + offset);
  return places;
}

function wholeSpans(text: string, value: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
    spans.push({ start, end: start + value.length });
  return spans;
}

/** Finds values that are known to be secret: whole, escaped, cut short, or with other punctuation. */
export class KnownSecrets {
  readonly #values = new Set<string>();
  readonly #pieces = new Set<string>();
  /** Each stretch, and a value that it is from. */
  readonly #stretches = new Map<string, string>();
  /** The openings that are too short to be stretches. */
  readonly #openings = new Set<string>();
  /** Values shorter than a stretch count only as whole words: as they are spelled, and by their letters alone. */
  readonly #short = new Literals();
  readonly #shortLetters = new Set<string>();

  get count(): number {
    return this.#values.size;
  }

  learn(value: string): void {
    if (value.length < SHORTEST || this.#values.has(value)) return;
    this.#values.add(value);
    for (const letters of new Set([value, withoutAnyEscapes(value).text].map(lettersOf))) {
      if (letters.length < STRETCH) this.#learnShort(value, letters);
      for (let at = 0; at + PIECE <= letters.length; at++) this.#pieces.add(letters.slice(at, at + PIECE));
      for (let at = 0; at + STRETCH <= letters.length; at++) this.#stretches.set(letters.slice(at, at + STRETCH), value);
      for (let length = PIECE; length < Math.min(STRETCH, letters.length); length++) this.#openings.add(letters.slice(0, length));
    }
  }

  spansIn(written: string): Span[] {
    if (!this.#values.size || written.length < SHORTEST) return [];
    const { text, written: place } = withoutAnyEscapes(written);
    const isWhole = ({ start, end }: Span) => !/\w/.test(text.charAt(start - 1) + text.charAt(end));
    const short = [...this.#short.spansIn(text), ...this.#shortLettersIn(text)].filter(isWhole);
    const { spans, values } = this.#stretchesIn(text);
    // A whole value also has the punctuation at its ends.
    const whole = [...values].flatMap((value) => wholeSpans(text, value));
    return [...short, ...spans, ...whole].map(place);
  }

  /** The end of a text that was cut, if a secret begins there. */
  openingAtEnd(text: string): Span[] {
    const from = Math.max(0, text.length - STRETCH * 4);
    const tail = text.slice(from);
    const letters = lettersOf(tail);
    for (let length = Math.min(STRETCH - 1, letters.length); length >= PIECE; length--) {
      if (this.#openings.has(letters.slice(-length)))
        return [{ start: from + (placesOfLetters(tail).at(-length) ?? 0), end: text.length }];
    }
    return [];
  }

  #learnShort(value: string, letters: string): void {
    this.#short.add('', value);
    if (letters.length >= SHORTEST) this.#shortLetters.add(letters);
  }

  #shortLettersIn(text: string): Span[] {
    const words = this.#shortLetters.size ? spansOf(text, LETTERS) : [];
    const spans: Span[] = [];
    for (const [first, { start }] of words.entries()) {
      let letters = '';
      let end = start;
      for (
        let at = first, word = words[at];
        word && word.start - end <= WIDEST_GAP && letters.length < STRETCH;
        word = words[++at]
      ) {
        letters += text.slice(word.start, word.end);
        end = word.end;
        if (this.#shortLetters.has(letters)) spans.push({ start, end });
      }
    }
    return spans;
  }

  #stretchesIn(text: string): { spans: Span[]; values: Set<string> } {
    const letters = lettersOf(text);
    const found = { spans: [] as Span[], values: new Set<string>() };
    let places: number[] | undefined;
    for (let piece = 0; piece + PIECE <= letters.length; piece += PIECE) {
      if (!this.#pieces.has(letters.slice(piece, piece + PIECE))) continue;
      for (let at = Math.max(0, piece - PIECE + 1); at <= piece; at++) {
        const value = this.#stretches.get(letters.slice(at, at + STRETCH));
        if (value === undefined) continue;
        places ??= placesOfLetters(text);
        found.spans.push({ start: places[at] ?? 0, end: (places[at + STRETCH - 1] ?? 0) + 1 });
        found.values.add(value);
      }
    }
    return found;
  }
}
