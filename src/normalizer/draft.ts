import { lastAtOrBefore } from '../general/sorted.ts';
import type { Rules } from '../openclaw/releases.ts';
import type { Edit, Span } from '../problems/problem.ts';
import { type Code, CodeMap } from './code/code-map.ts';
import { plainFences } from './code/fences.ts';
import { spanAt } from './scan.ts';

const LONGEST_LOOK = 500;

/** An edit, and where its new text lies afterwards. */
interface Move {
  before: Span;
  after: Span;
}

/**
 * A text part-way through OpenClaw's steps. Removing one directive can expose or hide another, so each step reads
 * the last one's draft; every draft can still say where a span stood in the input.
 */
export class Draft {
  readonly text: string;
  readonly rules: Rules;
  readonly #offset: number;
  #parent?: Draft;
  #moves: Move[] = [];
  /** Up to here the text is the parent's, so the parent's code map serves. */
  #sharedUntil = 0;
  #code?: CodeMap;
  #fences?: Span[];

  constructor(text: string, rules: Rules, offset = 0) {
    this.text = text;
    this.rules = rules;
    this.#offset = offset;
  }

  /** Edits come in order and do not overlap. */
  edit(edits: Edit[]): Draft {
    const [first] = edits;
    if (!first) return this;
    const moves: Move[] = [];
    let text = '';
    let copied = 0;
    for (const edit of edits) {
      text += this.text.slice(copied, edit.start);
      moves.push({ before: edit, after: { start: text.length, end: text.length + edit.text.length } });
      text += edit.text;
      copied = edit.end;
    }
    const next = new Draft(text + this.text.slice(copied), this.rules);
    next.#parent = this;
    next.#moves = moves;
    next.#sharedUntil = this.text.lastIndexOf('\n\n', first.start - 2);
    return next;
  }

  trimEnd(): Draft {
    const start = this.text.trimEnd().length;
    return start < this.text.length ? this.edit([{ start, end: this.text.length, text: '' }]) : this;
  }

  trim(): Draft {
    const end = this.text.length - this.text.trimStart().length;
    return (end ? this.edit([{ start: 0, end, text: '' }]) : this).trimEnd();
  }

  /** As `trim`, but an opening code block keeps its indentation where that is what makes it one. */
  trimOutsideCode(): Draft {
    return this.codeAt(this.text.search(/\S/))?.form === 'block' && this.rules.commonMark ? this.trimEnd() : this.trim();
  }

  toInput({ start, end }: Span): Span {
    if (!this.#parent) return { start: start + this.#offset, end: end + this.#offset };
    const from = this.#inParent(start).start;
    return this.#parent.toInput({ start: from, end: end > start ? this.#inParent(end - 1).end : from });
  }

  /** What the input has on the same line, before a span and after it. A draft may have lost some of that. */
  besideInInput({ start, end }: Span): { before: string; after: string } {
    if (this.#parent)
      return this.#parent.besideInInput({
        start: this.#inParent(start).start,
        end: this.#inParent(Math.max(start, end - 1)).end,
      });
    const before = this.text.slice(Math.max(0, start - LONGEST_LOOK), start);
    return {
      before: before.slice(before.lastIndexOf('\n') + 1),
      after: this.text.slice(end, end + LONGEST_LOOK).split('\n', 1)[0] ?? '',
    };
  }

  /** Code as a reader sees it, whatever the release. */
  markdownCodeAt(position: number): Code | undefined {
    if (this.#parent && position < this.#sharedUntil) {
      const code = this.#parent.markdownCodeAt(position);
      if (!code || code.end <= this.#sharedUntil) return code;
    }
    this.#code ??= new CodeMap(this.text, this.#freshStart());
    return this.#code.at(position);
  }

  /** Code as this release's steps for tags and for tidying see it. */
  tagCodeAt(position: number): Code | undefined {
    return this.rules.codeProtectsTags ? this.markdownCodeAt(position) : this.codeAt(position);
  }

  /** Code as this release's steps for media and embeds see it. */
  codeAt(position: number): Code | undefined {
    if (this.rules.commonMark) return this.markdownCodeAt(position);
    this.#fences ??= plainFences(this.text, this.rules.strictFences);
    const fence = spanAt(this.#fences, position);
    return fence && { ...fence, form: 'block' };
  }

  /** A line at the margin after a blank one, outside any fence and no list item, parses alike whatever came before it. */
  #freshStart(): number {
    const blankLine = this.#sharedUntil > 1 ? this.text.lastIndexOf('\n\n', this.#sharedUntil - 2) : -1;
    const fresh =
      blankLine >= 0 && /[^\s\d*+-]/.test(this.text.charAt(blankLine + 2)) && !this.#parent?.markdownCodeAt(blankLine);
    return fresh && !this.#parent?.markdownCodeAt(blankLine + 2) ? blankLine + 2 : 0;
  }

  #inParent(position: number): Span {
    const move = this.#moves[lastAtOrBefore(this.#moves, position, ({ after }) => after.start)];
    if (move && position < move.after.end) return move.before;
    const start = move ? move.before.end + position - move.after.end : position;
    return { start, end: start + 1 };
  }
}
