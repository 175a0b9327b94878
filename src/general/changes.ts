import { diffArrays, diffLines } from 'diff';

export interface Change {
  value: string;
  added?: boolean;
  removed?: boolean;
}

/** Together these bound the time that two unlike texts can take. */
const LIMIT = { maxEditLength: 200, timeout: 10 };
const LONGEST_BY_WORD = 4000;
const LONGEST_BY_LINE = 200_000;
const LONGEST_WORD = 40;
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
/** Only blanks part words, so that a path or a directive stays whole. In a script that has none, each character is one. */
const WORD = new RegExp(`\\s+|[${UNSPACED}]|[^\\s${UNSPACED}]+`, 'gu');

function byWord(from: string, to: string): Change[] | undefined {
  const changes = diffArrays(from.match(WORD) ?? [], to.match(WORD) ?? [], LIMIT);
  return changes?.map(({ value, added, removed }) => ({ value: value.join(''), added, removed }));
}

/** How much two texts share at each end, less any part of a word. */
function sharedEnds(a: string, b: string): { front: number; back: number } {
  const most = Math.min(a.length, b.length);
  let front = 0;
  let back = 0;
  while (front < most && a.charCodeAt(front) === b.charCodeAt(front)) front++;
  if (front === most) return { front, back };
  front -= /\S*$/.exec(a.slice(Math.max(0, front - LONGEST_WORD), front))?.[0].length ?? 0;
  while (back < most - front && a.charCodeAt(a.length - 1 - back) === b.charCodeAt(b.length - 1 - back)) back++;
  back -= /^\S*/.exec(a.slice(a.length - back, a.length - back + LONGEST_WORD))?.[0].length ?? 0;
  return { front, back };
}

/** One text as changes to another. Where they have little in common, the one replaces the other. */
export function changesBetween(before: string, after: string): Change[] {
  const { front, back } = sharedEnds(before, after);
  const [from, to] = [before.slice(front, before.length - back), after.slice(front, after.length - back)];
  const size = from && to ? from.length + to.length : Infinity;
  const middle = (size < LONGEST_BY_WORD ? byWord(from, to) : undefined) ??
    (size < LONGEST_BY_LINE ? diffLines(from, to, LIMIT) : undefined) ?? [
      { value: from, removed: true },
      { value: to, added: true },
    ];
  return [{ value: before.slice(0, front) }, ...middle, { value: before.slice(before.length - back) }].filter(
    ({ value }) => value,
  );
}
