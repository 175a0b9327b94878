import MarkdownIt from 'markdown-it';
import type { Span } from '../../problems/problem.ts';
import { matchAt } from '../scan.ts';

// OpenClaw's parser reads link definitions as paragraph text when it looks for code.
const withoutHtml = new MarkdownIt().disable('reference');
const withHtml = new MarkdownIt({ html: true }).disable('reference');

type Token = ReturnType<typeof withoutHtml.parse>[number];

/** Building full tokens is half the cost of a parse, and only their types and lines are read here. */
class BareState extends withoutHtml.block.State {
  override push(type: string, _tag: string, nesting: number): Token {
    if (nesting < 0) this.level--;
    const token = { type, level: this.level, map: null } as Token;
    if (nesting > 0) this.level++;
    this.tokens.push(token);
    return token;
  }
}
withoutHtml.block.State = withHtml.block.State = BareState;

const [paragraph] = new MarkdownIt('zero').block.ruler.getRules('');
const WEAK_ITEM = /^(?:(?:[-+*]|1[.)])[ \t]*$|(?!1[.)])\d{1,9}[.)](?:[ \t]|$))/;

// OpenClaw's parser holds a list after indented code to the rule for a list that interrupts a paragraph.
for (const parser of [withoutHtml, withHtml]) {
  parser.block.ruler.before('list', 'weak_item', (state, line, end, silent) => {
    if (state.tokens.at(-1)?.type !== 'code_block') return false;
    const text = state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
    return WEAK_ITEM.test(text) && paragraph?.(state, line, end, silent) === true;
  });
}

export interface Block extends Span {
  type: string;
}

const LEAVES = new Set(['fence', 'code_block', 'html_block', 'paragraph_open', 'heading_open', 'tr_open']);

/** The leaf blocks of a text in order, each as whole lines. */
export function markdownBlocks(text: string, { html = false, offset = 0 } = {}): Block[] {
  const parser = html ? withHtml : withoutHtml;
  const lines = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  const tokens: Token[] = [];
  parser.block.parse(lines, parser, {}, tokens);

  const starts = [0];
  const ends: number[] = [];
  for (let at = lines.indexOf('\n'), removed = 0; at >= 0; at = lines.indexOf('\n', at + 1)) {
    ends.push(at + removed);
    if (text.startsWith('\r\n', at + removed)) removed++;
    starts.push(at + removed + 1);
  }
  const blocks: Block[] = [];
  for (const { type, map } of tokens) {
    if (map && LEAVES.has(type))
      blocks.push({ type, start: offset + (starts[map[0]] ?? 0), end: offset + (ends[map[1] - 1] ?? text.length) });
  }
  return blocks;
}

const BLANKS = /[ \t\r\n]*/y;
const skipBlanks = (text: string, position: number) => position + (matchAt(BLANKS, text, position)?.[0].length ?? 0);

/** Reads the `(destination "title")` of a link, given the position of its `(`. */
export function linkTarget(
  text: string,
  open: number,
): { destination: string; written: Span; title?: string; end: number } | undefined {
  const { parseLinkDestination, parseLinkTitle } = withoutHtml.helpers;
  const start = skipBlanks(text, open + 1);
  const destination = parseLinkDestination(text, start, text.length);
  if (!destination.ok) return undefined;
  let end = skipBlanks(text, destination.pos);
  const title = end > destination.pos ? parseLinkTitle(text, end, text.length) : undefined;
  if (title?.ok) end = skipBlanks(text, title.pos);
  return text[end] === ')'
    ? { destination: destination.str, written: { start, end: destination.pos }, title: title?.str, end: end + 1 }
    : undefined;
}
