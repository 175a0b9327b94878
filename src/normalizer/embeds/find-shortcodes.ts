import type { Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { seeker } from '../scan.ts';

export interface Shortcode extends Span {
  attributes: Span;
  /** Position of the opener's `]`. */
  bracket: number;
  /** Block form only. */
  body?: Span;
}

const OPENER_LENGTH = '[embed'.length;
const CLOSER_LENGTH = '[/embed]'.length;

/** The shortcodes that OpenClaw matches, whether or not they render. */
export function findShortcodes(draft: Draft): Shortcode[] {
  const { text, rules } = draft;
  const nextBracket = seeker(text, /\]/g);
  const nextCloser = seeker(text, /\[\/embed\]/gi);
  const found: Shortcode[] = [];
  // The two forms are searched for apart, and a match in code still uses up its stretch of that search.
  let blocksFrom = 0;
  let selfClosingFrom = 0;
  let takenUntil = 0;
  for (const { index: start } of text.matchAll(/\[embed\s/gi)) {
    const bracket = nextBracket(start);
    if (bracket === Infinity) break;
    const slash = text[bracket - 1] === '/';
    const attributes = { start: start + OPENER_LENGTH, end: slash ? bracket - 1 : bracket };
    let match: Shortcode | undefined;
    if (slash && start >= selfClosingFrom) {
      selfClosingFrom = bracket + 1;
      match = { start, end: selfClosingFrom, attributes, bracket };
    }
    if ((!slash || rules.slashOpensBlock) && start >= blocksFrom && nextCloser(bracket) < Infinity) {
      const body = { start: bracket + 1, end: nextCloser(bracket) };
      blocksFrom = body.end + CLOSER_LENGTH;
      match = { start, end: blocksFrom, attributes, bracket, body };
    }
    if (!match || start < takenUntil || draft.codeAt(start)) continue;
    found.push(match);
    takenUntil = match.end;
  }
  return found;
}
