import type { Span } from '../../problems/problem.ts';
import { slice, spanAt } from '../scan.ts';
import { type Block, markdownBlocks } from './markdown.ts';
import { codeSpans, rowSpans } from './spans.ts';

export interface Code extends Span {
  form: 'block' | 'span';
  fenced?: boolean;
}

const SIGNS_OF_CODE = ['`', '~~~', '\t', '    '];

/**
 * Where a text's CommonMark code lies, worked out only as far as asked. Nothing after a blank line can change
 * what came before it, so a question about the opening lines does not parse the rest.
 */
export class CodeMap {
  readonly #text: string;
  readonly #from: number;
  readonly #spans = new Map<Block, Span[]>();
  #blocks: Block[] = [];
  #parsedUntil = 0;

  /** Questions are about positions at or after `from`, where no block is open. */
  constructor(text: string, from: number) {
    this.#text = text;
    this.#from = from;
  }

  at(position: number): Code | undefined {
    if (position >= this.#parsedUntil) this.#parsePast(position);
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

  #parsePast(position: number): void {
    // Only the first question gets a prefix, which bounds the work at two passes. Blank lines may lie inside a block.
    const blankLine =
      this.#parsedUntil || /\s/.test(this.#text.charAt(position + 1)) ? -1 : this.#text.indexOf('\n\n', position + 1);
    this.#parsedUntil = blankLine < 0 ? Infinity : blankLine;
    const prefix = this.#text.slice(this.#from, this.#parsedUntil);
    this.#blocks = SIGNS_OF_CODE.some((sign) => prefix.includes(sign)) ? markdownBlocks(prefix, { offset: this.#from }) : [];
  }
}
