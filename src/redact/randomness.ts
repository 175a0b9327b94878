/** For each letter, those that commonly follow it in words and in the names of a program. */
const FOLLOWERS: Record<string, string> = {
  a: 'bcdgiklmnprstuvwxy',
  b: 'aeiloru',
  c: 'aehiklortu',
  d: 'aeiorsu',
  e: 'acdfglmnprstvwxy',
  f: 'aeilortu',
  g: 'aehilnoru',
  h: 'aeiotu',
  i: 'abcdefglmnoprstvxz',
  j: 'aeosu',
  k: 'aeis',
  l: 'adeiostuy',
  m: 'abeiopu',
  n: 'acdegikostu',
  o: 'abcdfgilmnprstuvwx',
  p: 'aehilortu',
  q: 'u',
  r: 'acdegimnostuy',
  s: 'acehioptuy',
  t: 'aehiorsuy',
  u: 'abcdeilmnprst',
  v: 'aeio',
  w: 'aehio',
  x: 'pt',
  y: 'elops',
  z: 'aeio',
};

const SHORTEST_RANDOM = 20;
/** Fewer odd pairs than this occur in a name with a date or a version. */
const FEWEST_ODD = 5;
/** Against the usual pairs. Words stay below a third, and random letters reach about twice as many. */
const LEAST_ODD_SHARE = 0.75;
/** Keys have little punctuation, and a script's formula has much. */
const MOST_PUNCTUATION = 0.2;
const HEX = /(?=[\da-f]{0,31}[a-f])(?=[\da-f]{0,31}\d)[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
/** Long enough to hold a key whole, so that words before and after it do not hide it. */
const WINDOW = 24;

const isDigit = (character: string) => character >= '0' && character <= '9';
const isLetter = (character: string) => character.toLowerCase() !== character.toUpperCase();

/** 1 for two neighbours that no word has, -1 for two that words do have, and 0 where they tell nothing. */
function oddness(first: string, second: string): number {
  if (!isLetter(first) || !isLetter(second))
    return Number((isLetter(first) && isDigit(second)) || (isDigit(first) && isLetter(second)));
  const [from, to] = [first.toLowerCase(), second.toLowerCase()];
  if (from === to) return 0;
  // A capital begins a new word, unless it comes as often as in random text.
  if (first === from && second !== to) return 0.5;
  return FOLLOWERS[from]?.includes(to) ? -1 : 1;
}

function oddPairsOf(text: string): { odd: number; usual: number } {
  const pairs = { odd: 0, usual: 0 };
  for (let at = 1; at < text.length; at++) {
    const score = oddness(text.charAt(at - 1), text.charAt(at));
    if (score > 0) pairs.odd += score;
    else pairs.usual -= score;
  }
  return pairs;
}

/** Whether it reads as words and numbers. */
export function isWordy(text: string): boolean {
  const { odd, usual } = oddPairsOf(text);
  return odd < 2 || odd * 2 < usual;
}

function isOdd(text: string): boolean {
  const { odd, usual } = oddPairsOf(text);
  const punctuation = text.length - text.replace(/[^a-z\d]/gi, '').length;
  return odd >= FEWEST_ODD && odd >= usual * LEAST_ODD_SHARE && punctuation <= text.length * MOST_PUNCTUATION;
}

/** Whether a machine made it, or a part of it that is long enough to be a key. */
export function isRandom(text: string): boolean {
  if (text.length < SHORTEST_RANDOM) return false;
  if (isOdd(text) || HEX.test(text)) return true;
  for (let end = text.length; end >= WINDOW; end -= WINDOW / 4) if (isOdd(text.slice(end - WINDOW, end))) return true;
  return false;
}
