import { type Fields, fieldsOf, isFields, parseJson } from '../../general/fields.ts';
import { memoized } from '../../general/memoized.ts';
import { anyOf } from '../../general/pattern.ts';
import { textFieldOf, textOf } from '../../normalizer/input-text.ts';
import type { Directive } from '../../normalizer/types.ts';
import { a2uiMessages } from '../../openclaw/a2ui.ts';
import { isByAssistant } from '../../openclaw/messages.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { rewriteAddress } from '../../openclaw/routes.ts';
import type { Rewrite } from '../../openclaw/shape.ts';
import { TOOL_WORDS } from '../../openclaw/tool-words.ts';
import { documentWith, readDocument } from '../../openclaw/widget-document.ts';
import type { Span } from '../../problems/problem.ts';
import { REMOVED } from '../secret-fields.ts';
import { replaceSpans, spansOf } from '../spans.ts';
import { blankOutside, type Filler, Pseudonyms } from './blank.ts';
import { syntaxIn } from './directives.ts';
import { blankReference, type References } from './references.ts';

const BY_BROWSER = /\ballow-[a-z-]+|\b(?:net::|NS_)[A-Z_]+|\b(?:[aA]bort|cancel)\w*/;
const ERROR_PHRASES = anyOf([...Object.values(PHRASES), BY_BROWSER], 'g');
const LEFT_OUT = '<p>The document was left out with the prose.</p>';
const LONGEST_ID = 200;

const isToolResult = ({ role, type, phase }: Fields) => /result/i.test(String(role ?? type ?? phase));
const isPrompt = (holder: Fields) => typeof holder.role === 'string' && !isByAssistant(holder) && !isToolResult(holder);

/** Leaves of every field only what is a reference, an id or syntax. */
export class Blanker {
  readonly #references: References;
  readonly #release?: string;
  readonly #filler: Filler;
  readonly #pseudonyms = new Pseudonyms();

  constructor(references: References, release: string | undefined, filler: Filler) {
    this.#references = references;
    this.#release = release;
    this.#filler = filler;
  }

  readonly rewrite: Rewrite = (leaf, value, holders) => {
    if (leaf === 'free') return holders.some(({ name }) => name === 'message') ? this.#messageCall(value) : this.#free(value);
    if (typeof value !== 'string' || !value) return value;
    if (typeof leaf !== 'string') return leaf.has(value) ? value : 'other';
    switch (leaf) {
      case 'id':
        return /\s/.test(value) || value.length > LONGEST_ID ? this.#pseudonyms.of(value) : value;
      case 'name':
        return this.#pseudonyms.of(value);
      case 'message':
        if (holders.some(isPrompt)) return this.#filler(value);
        return holders.some(isToolResult) ? this.#toolText(value) : this.#reply(value);
      case 'reference':
      case 'address':
      case 'request':
        return holders.some(isPrompt) ? this.#filler(value) : rewriteAddress(value, this.#reference, this.#reference);
      case 'error':
        return this.#error(value);
      case 'html':
        return this.#document(value);
      default:
        return leaf === 'presence' ? REMOVED : this.#filler(value);
    }
  };

  readonly #reference = (value: string) => this.#references.spelling(value) ?? blankReference(value);

  #document(html: string): string {
    const facts = readDocument(html);
    const relative = facts.relative.map(({ element, address }) => ({ element, address: this.#pseudonyms.of(address) }));
    return LEFT_OUT + documentWith({ ...facts, relative });
  }

  #error(text: string): string {
    const name = this.#references.openingOf(text) ?? '';
    const rest = text.slice(name.length);
    return name + blankOutside(rest, spansOf(rest, ERROR_PHRASES), this.#filler);
  }

  readonly #reply = memoized((text) => this.#withDirectives(text));

  /** A tool's text is not the model's, so a directive or an MCP link in it stays only where a turn reports it. */
  #toolText(text: string): string {
    const json = text.trimStart().startsWith('{') ? parseJson(text) : undefined;
    if (isFields(json)) return JSON.stringify(this.#free(json));
    const isReported = (directive: Directive) =>
      directive.kind !== 'tag' &&
      this.#references.spelling((directive.kind === 'media' ? directive.source : directive.preview?.url) ?? '') !== undefined;
    const links = spansOf(text, /(?<![^\s"'`(<])(?:[a-z][\w+.-]{0,30}:\/)?~?\/[^\s"'`()<>]*[^\s"'`()<>.,;:]/gi).filter(
      ({ start, end }) => this.#references.spelling(text.slice(start, end)),
    );
    return this.#withDirectives(text, isReported, [...links, ...spansOf(text, ERROR_PHRASES)]);
  }

  #withDirectives(text: string, stays?: (directive: Directive) => boolean, phrases: Span[] = []): string {
    const { kept, names } = syntaxIn(text, { release: this.#release }, stays);
    const named = replaceSpans(text, names, (name) => this.#pseudonyms.of(name));
    return blankOutside(named, [...kept, ...names, ...phrases], this.#filler);
  }

  /** The message tool's text is read as a reply. */
  #messageCall(args: unknown): unknown {
    const blank = this.#free(args);
    const field = isFields(args) ? textFieldOf(args) : undefined;
    return field ? { ...fieldsOf(blank), [field]: this.#reply(textOf(fieldsOf(args))) } : blank;
  }

  /** A tool's author chose these fields, so their names and numbers are prose too. */
  #free(value: unknown, field = ''): unknown {
    if (typeof value === 'number') return /height/i.test(field) ? value : 0;
    const lines = a2uiMessages(value)?.map((message) => JSON.stringify(this.#free(message)));
    if (lines || field === 'taskId') return lines?.join('\n') ?? value;
    if (typeof value === 'string')
      return TOOL_WORDS.values.has(value) ? value : (this.#references.spelling(value) ?? this.#pseudonyms.of(value));
    if (Array.isArray(value)) return value.map((item) => this.#free(item, field));
    if (!isFields(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) =>
        TOOL_WORDS.fields.has(name) ? [name, this.#free(item, name)] : [this.#pseudonyms.of(name), this.#free(item)],
      ),
    );
  }
}
