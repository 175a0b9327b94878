import { literalPattern } from '../general/pattern.ts';
import { isLoud } from '../problems/problem.ts';
import type { Turn } from '../turns/checks/turn.ts';

export interface Filter {
  matches(turn: Turn): boolean;
  /** What to highlight. */
  patterns: RegExp[];
  error?: string;
}

const HAS: Record<string, (turn: Turn) => boolean> = {
  embed: ({ embeds }) => embeds.length > 0,
  media: ({ attachments }) => attachments.length > 0,
  tag: ({ tags }) => tags.length > 0,
  problem: ({ findings }) => findings.some(isLoud),
};

/** A regular expression ends at a slash before a space; a path such as /data/a.png is plain text. */
const TERM = /(-?)(?:\/((?:\\.|[^/\\])+)\/([a-z]?)(?=\s|$)|"([^"]*)"|(\S+))/g;

const found = (pattern: RegExp, { raw, prompt, attachments, embeds }: Turn) =>
  pattern.test(raw.text) ||
  pattern.test(prompt) ||
  attachments.some(({ source }) => pattern.test(source)) ||
  embeds.some(({ preview }) => pattern.test(`${preview?.title ?? ''} ${preview?.url ?? ''}`));

/** Terms are text, "a phrase", /regex/, has:… and code:…, each negated by a leading minus. All must hold. */
export function parseFilter(query: string): Filter {
  const tests: ((turn: Turn) => boolean)[] = [];
  const patterns: RegExp[] = [];
  let error: string | undefined;
  for (const { 1: minus, 2: source, 3: flags, 4: phrase, 5: word = '' } of query.matchAll(TERM)) {
    const [, key, value = ''] = /^(has|code):(.*)$/i.exec(word) ?? [];
    let test: (typeof tests)[number] | undefined;
    if (key?.toLowerCase() === 'has') {
      test = Object.hasOwn(HAS, value) ? HAS[value] : undefined;
      if (!test) error = `has: takes ${Object.keys(HAS).join(', ')}`;
    } else if (key) test = ({ findings }) => findings.some(({ code }) => code.includes(value));
    else {
      try {
        const pattern = source
          ? new RegExp(source, `i${/[msu]/.test(flags ?? '') ? flags : ''}`)
          : literalPattern(phrase ?? word);
        if (!minus) patterns.push(pattern);
        test = (turn) => found(pattern, turn);
      } catch (thrown) {
        error = `Invalid regular expression: ${String(thrown).split(': ').at(-1)}`;
      }
    }
    if (test) tests.push(minus ? (turn) => !test(turn) : test);
  }
  return { matches: (turn) => tests.every((test) => test(turn)), patterns, error };
}
