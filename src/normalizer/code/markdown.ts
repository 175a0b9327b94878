import MarkdownIt from 'markdown-it';
import type { Span } from '../../problems/problem.ts';
import { matchAt } from '../scan.ts';

// OpenClaw's parser reads link definitions as paragraph text when it looks for code.
const withoutHtml = new MarkdownIt().disable('reference');
const withHtml = new MarkdownIt({ html: true }).disable('reference');

export interface Block extends Span {
  type: string;
}

const LEAVES = new Set(['fence', 'code_block', 'html_block', 'paragraph_open', 'heading_open', 'tr_open']);

/** The leaf blocks of a text in order, each as whole lines. */
export function markdownBlocks(text: string, { html = false } = {}): Block[] {
  const parser = html ? withHtml : withoutHtml;
  const starts = [0];
  const ends: number[] = [];
  for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) {
    ends.push(index);
    starts.push(index + ending.length);
  }
  const tokens: ReturnType<typeof parser.parse> = [];
  parser.block.parse(text.replace(/\r\n?/g, '\n'), parser, {}, tokens);
  return tokens.flatMap(({ type, map }) =>
    map && LEAVES.has(type) ? { type, start: starts[map[0]] ?? 0, end: ends[map[1] - 1] ?? text.length } : [],
  );
}

const BLANKS = /[ \t\r\n]*/y;
const skipBlanks = (text: string, position: number) => position + (matchAt(BLANKS, text, position)?.[0].length ?? 0);

/** Reads the `(destination "title")` of a link, given the position of its `(`. */
export function linkTarget(text: string, open: number): { destination: string; written: Span; end: number } | undefined {
  const { parseLinkDestination, parseLinkTitle } = withoutHtml.helpers;
  const start = skipBlanks(text, open + 1);
  const destination = parseLinkDestination(text, start, text.length);
  if (!destination.ok) return undefined;
  let end = skipBlanks(text, destination.pos);
  if (end > destination.pos) {
    const title = parseLinkTitle(text, end, text.length);
    if (title.ok) end = skipBlanks(text, title.pos);
  }
  return text[end] === ')' ? { destination: destination.str, written: { start, end: destination.pos }, end: end + 1 } : undefined;
}
