import { diffArrays } from 'diff';

/** How one copy of a text differs from the one before it. `words` is the text in question. */
export type Change =
  /** `masked`: the gateway has hidden a secret in one of them. */
  | { kind: 'same' | 'changed' | 'masked' }
  | {
      /** `cut`: its end is gone. `lost`: some other part, or all. `unrepeated`: the earlier copy had a repeat. */
      kind: 'repeated' | 'unrepeated' | 'cut' | 'lost' | 'extended';
      words: string;
    };

/** Shorter stretches recur by chance, unless they are the whole text. */
const SHORTEST_REPEAT = 20;
/** The share of words in which a near repeat may differ. */
const TOLERANCE = 0.2;
const MOST_EDITS = 100;

/** The words of a text, with one space between them. Every step on the way changes spacing and punctuation. */
export const wordsOf = (text: string): string => text.replace(/[^\p{L}\p{N}\p{So}]+/gu, ' ').trim();

const joined = (words: string) => words.replaceAll(' ', '');

/** The words whose characters lie between two positions of the joined text. */
function stretch(words: string, from: number, to: number): string {
  const positionOf = (count: number) => {
    let position = 0;
    for (let seen = 0; seen < count; position++) if (words[position] !== ' ') seen++;
    return position;
  };
  return words.slice(positionOf(from), positionOf(to)).trim();
}

function sharedEnds(a: string, b: string): { front: number; back: number } {
  const most = Math.min(a.length, b.length);
  let front = 0;
  let back = 0;
  while (front < most && a[front] === b[front]) front++;
  while (back < most - front && a[a.length - 1 - back] === b[b.length - 1 - back]) back++;
  return { front, back };
}

function isNearly(a: string[], b: string[]): boolean {
  const maxEditLength = Math.min(MOST_EDITS, Math.floor(a.length * TOLERANCE) * 2);
  return Math.abs(a.length - b.length) <= maxEditLength && diffArrays(a, b, { maxEditLength }) !== undefined;
}

/** The words that `longer` holds more often than `shorter`, if that is how they differ. */
function repeatIn(longer: string, shorter: string): string | undefined {
  const [long, short] = [joined(longer), joined(shorter)];
  if (!short) return undefined;
  if (long.length % short.length === 0 && long === short.repeat(long.length / short.length)) return shorter;
  const { front, back } = sharedEnds(long, short);
  const extra = stretch(longer, front, long.length - back);
  // The shared ends can reach into the repeat, which then shows up turned round.
  const isWithin = front + back === short.length && extra.length >= SHORTEST_REPEAT && `${shorter} ${shorter}`.includes(extra);
  if (isWithin) return shorter.includes(extra) ? extra : shorter;
  const words = shorter.split(' ');
  return shorter.length >= SHORTEST_REPEAT && isNearly([...words, ...words], longer.split(' ')) ? shorter : undefined;
}

/** An export crosses out a word by what stands before it, which can differ between a reply and the page's copy of it. */
function differOnlyInSecrets(a: string, b: string): boolean {
  const hides = (word: string, other: string) =>
    /^x{2,}\w{0,2}$/.test(word) && word.length === other.length && /[^xX0]/.test(other);
  if (a.length !== b.length || !(a + b).includes('xx')) return false;
  const others = b.split(' ');
  return a.split(' ').every((word, at) => word === others[at] || hides(word, others[at] ?? '') || hides(others[at] ?? '', word));
}

/** Compares two results of `wordsOf`. */
export function compare(before: string, after: string): Change {
  const [from, to] = [joined(before), joined(after)];
  if (from === to || differOnlyInSecrets(before, after)) return { kind: 'same' };
  const grew = to.length > from.length;
  const repeat = grew ? repeatIn(after, before) : repeatIn(before, after);
  if (repeat) return { kind: grew ? 'repeated' : 'unrepeated', words: repeat };
  const { front, back } = sharedEnds(from, to);
  if (grew) return front === from.length ? { kind: 'extended', words: stretch(after, front, to.length) } : { kind: 'changed' };
  if (front + back < to.length) return { kind: 'changed' };
  return { kind: to && front === to.length ? 'cut' : 'lost', words: stretch(before, front, from.length - back) };
}

const MOST_QUOTED_WORDS = 60;

/** The same change, with its words as one of the texts has them, so that a quotation can be searched for. */
export function withPunctuation(change: Change, texts: string[]): Change {
  if (!('words' in change) || !change.words) return change;
  // Words hold only letters, digits and symbols that mean nothing in a pattern.
  const words = change.words.slice(0, 1000).toWellFormed().split(' ').slice(0, MOST_QUOTED_WORDS);
  const written = new RegExp(`${words.join('[^\\p{L}\\p{N}\\p{So}]{1,40}')}[.,;:!?)”]*`, 'u');
  return { ...change, words: written.exec(texts.join('\n'))?.[0].replace(/\s+/g, ' ') ?? change.words };
}
