import type { Span } from '../../problems/problem.ts';
import { slice, spanAt } from '../scan.ts';
import { afterLastFence } from './fences.ts';
import { type Block, markdownBlocks } from './markdown.ts';
import { codeSpans, rowSpans } from './spans.ts';

export interface Code extends Span {
  form: 'block' | 'span';
  fenced?: boolean;
}

const hasSignOfCode = (text: string) => ['`', '~~~', '\t', '    '].some((sign) => text.includes(sign));

/**
 * Where a text's CommonMark code lies, worked out only as far as asked. Nothing after a blank line can change
 * what came before it, and nothing before a fence what comes after it. So one question does not parse a whole reply.
 */
export class CodeMap {
  readonly #text: string;
  readonly #from: number;
  readonly #spans = new Map<Block, Span[]>();
  #blocks: Block[] = [];
  #parsed?: Span;

  /** Questions are about positions at or after `from`, where no block is open. */
  constructor(text: string, from: number) {
    this.#text = text;
    this.#from = from;
  }

  at(position: number): Code | undefined {
    if (!this.#parsed || position < this.#parsed.start || position >= this.#parsed.end) this.#parseRound(position);
    const block = spanAt(this.#blocks, position);
    if (!block) return undefined;
    if (block.type === 'fence' || block.type === 'code_block')
      return { start: block.start, end: block.end, form: 'block', fenced: block.type === 'fence' };
    const spans = this.#spans.get(block) ?? (block.type === 'tr_open' ? rowSpans : codeSpans)(slice(this.#text, block));
    this.#spans.set(block, spans);
    const span = spanAt(spans, position - block.start);
    return span && { start: span.start + block.start, end: span.end + block.start, form: 'span' };
  }

  /** Every stretch of code, in order. */
  all(): Code[] {
    const found: Code[] = [];
    const marks = /`|~~~|^ {4}|^\t/gm;
    for (let mark = marks.exec(this.#text); mark; mark = marks.exec(this.#text)) {
      const code = this.at(mark.index);
      if (!code) continue;
      found.push(code);
      marks.lastIndex = Math.max(marks.lastIndex, code.end);
    }
    return found;
  }

  /** Only the first question gets a part. A later one outside it gets all the rest on its side, which bounds the work at three passes. */
  #parseRound(position: number): void {
    const [text, known] = [this.#text, this.#parsed];
    // Blank lines may lie inside a block.
    const blankLine = known || /\s/.test(text.charAt(position + 1)) ? -1 : text.indexOf('\n\n', position + 1);
    const start = known ? (position < known.start ? this.#from : known.start) : afterLastFence(text, this.#from, position);
    this.#parsed = { start, end: blankLine < 0 ? Infinity : blankLine };
    const part = slice(text, this.#parsed);
    this.#blocks = hasSignOfCode(part) ? markdownBlocks(part, { offset: start }) : [];
  }
}
