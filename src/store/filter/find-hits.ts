import type { Hits } from './parse-filter.ts';

const MOST_HITS = 10;
const LONGEST_HIT = 200;

export interface Search {
  expressions: RegExp[];
  /** The texts of each turn. */
  turns: string[][];
}

function hitsOf(expression: RegExp, texts: string[]): string[] {
  const found: string[] = [];
  for (const text of texts) {
    for (const [hit] of text.matchAll(expression)) if (found.push(hit.slice(0, LONGEST_HIT)) >= MOST_HITS) break;
  }
  return [...new Set(found)];
}

export const findHits = ({ expressions, turns }: Search): Hits[] =>
  turns.map((texts) => expressions.map((expression) => hitsOf(expression, texts)));
