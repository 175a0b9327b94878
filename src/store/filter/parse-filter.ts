import { literalPattern } from '../../general/pattern.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { isWarningOrError } from '../../problems/problem.ts';
import type { Turn } from '../../turns/turn.ts';

/** For each regular expression of a filter, the stretches of one turn that it matched. */
export type Hits = string[][];

export interface Filter {
  /** The user's own expressions, which are never run on the panel's thread. */
  expressions: RegExp[];
  matches(turn: Turn, hits?: Hits): boolean;
  /** What to highlight in a turn. All of these are plain text. */
  highlights(hits?: Hits): RegExp[];
  error?: string;
}

type Test = (turn: Turn, hits: Hits) => boolean;

const STATUSES = ['ok', 'warning', 'error', 'unknown', 'waiting'];
const HAS = new Map<string, Test>([
  ['embed', ({ embeds }) => embeds.length > 0],
  ['media', ({ attachments }) => attachments.length > 0],
  ['tag', ({ tags }) => tags.length > 0],
  ['channel', ({ channel }) => channel !== undefined],
  ['problem', ({ findings }) => findings.some(isWarningOrError)],
]);

/** A regular expression ends at a slash and its flags; a path such as /data/a.png is plain text. */
const TERM = /(-?)(?:\/((?:\\.|[^/\\])+)\/([dgimsuy]*)(?=\s|$)|"([^"]*)"|(\S+))/g;

export const searchedIn = ({ raw, prompt, attachments, embeds, findings }: Turn): string[] => [
  raw.text,
  prompt,
  ...new Set(findings.map(({ code }) => catalogue[code].title)),
  ...attachments.map(({ source }) => source),
  ...embeds.map(({ preview }) => `${preview?.title ?? ''} ${preview?.url ?? ''}`),
];

/** Terms are text, "a phrase", /regex/, has:…, is:… and code:…, each negated by a leading minus. All must hold, and case is ignored. */
export function parseFilter(query: string): Filter {
  const tests: Test[] = [];
  const literals: RegExp[] = [];
  const expressions: RegExp[] = [];

  function expressionTest(source: string, flags: string): Test {
    const index = expressions.push(new RegExp(source, `gi${[...new Set(flags.match(/[msu]/g))].join('')}`)) - 1;
    return (_, hits) => Boolean(hits[index]?.length);
  }

  function wordTest(word: string, isPhrase: boolean, isNegated: boolean): Test | undefined {
    const [, key, value = ''] = (!isPhrase && /^(has|code|is):(.*)$/.exec(word.toLowerCase())) || [];
    if (key === 'code') return ({ findings, unknowns }) => [...findings, ...unknowns].some(({ code }) => code.includes(value));
    if (key === 'is' && !STATUSES.includes(value)) throw new Error(`is: takes ${STATUSES.join(', ')}`);
    if (key === 'is') return ({ status }) => status === value;
    if (key && !HAS.has(value)) throw new Error(`has: takes ${[...HAS.keys()].join(', ')}`);
    if (key) return HAS.get(value);
    // A minus by itself is a negation that is still being typed.
    if (!word || (word === '-' && !isPhrase)) return undefined;
    const pattern = literalPattern(word);
    if (!isNegated) literals.push(pattern);
    return (turn) => searchedIn(turn).some((text) => pattern.test(text));
  }

  let error: string | undefined;
  for (const { 1: minus, 2: source, 3: flags = '', 4: phrase, 5: word = '' } of query.matchAll(TERM)) {
    try {
      const test = source ? expressionTest(source, flags) : wordTest(phrase ?? word, phrase !== undefined, minus === '-');
      if (test) tests.push(minus ? (turn, hits) => !test(turn, hits) : test);
    } catch (thrown) {
      error = source ? `Invalid regular expression: ${String(thrown).split(': ').at(-1)}` : (thrown as Error).message;
    }
  }
  return {
    expressions,
    error,
    matches: (turn, hits = []) => tests.every((test) => test(turn, hits)),
    highlights: (hits = []) => [...literals, ...hits.flat().filter(Boolean).map(literalPattern)],
  };
}
