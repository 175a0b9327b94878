import { type Fields, fieldsOf, isFields, parseJson } from '../../general/fields.ts';
import { textFieldOf, textOf } from '../../normalizer/input-text.ts';
import { normalize } from '../../normalizer/normalize.ts';
import { slice } from '../../normalizer/scan.ts';
import type { Directive } from '../../normalizer/types.ts';
import { isByAssistant } from '../../openclaw/messages.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { rewriteAddress } from '../../openclaw/routes.ts';
import type { Rewrite } from '../../openclaw/shape.ts';
import { TOOL_WORDS } from '../../openclaw/tool-words.ts';
import { documentWith, readDocument } from '../../openclaw/widget-document.ts';
import type { Span } from '../../problems/problem.ts';
import { REMOVED } from '../secret-fields.ts';
import { replaceSpans, shifted, spansOf } from '../spans.ts';
import { blankOutside, type Filler, Pseudonyms } from './blank.ts';
import { syntaxOf } from './directives.ts';
import { neededWords } from './needed-words.ts';
import { blankReference, type References } from './references.ts';

const anyOf = (...patterns: RegExp[]) => new RegExp(`(${patterns.map(({ source }) => source).join('|')})`, 'g');
const { silence, truncated, placeholder, mediaFailed, mediaLost, warningSign, hiddenMarkup } = PHRASES;
const MESSAGE_PHRASES = new RegExp(
  anyOf(silence, truncated, placeholder, mediaFailed, mediaLost, warningSign, hiddenMarkup),
  'gi',
);
const ERROR_PHRASES = anyOf(...Object.values(PHRASES), /\ballow-[a-z-]+|\b(?:net::|NS_)[A-Z_]+|\b(?:[aA]bort|cancel)\w*/);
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
  readonly #replies = new Map<string, string>();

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

  #reply(text: string): string {
    const blank = this.#replies.get(text) ?? this.#withDirectives(text, () => true, spansOf(text, MESSAGE_PHRASES));
    this.#replies.set(text, blank);
    return blank;
  }

  /** A tool's text is not the model's, so a directive or an MCP link in it stays only where a turn reports it. */
  #toolText(text: string): string {
    const json = text.trimStart().startsWith('{') ? parseJson(text) : undefined;
    if (isFields(json)) return JSON.stringify(this.#free(json));
    const isReported = (directive: Directive) =>
      directive.kind !== 'tag' &&
      this.#references.spelling((directive.kind === 'media' ? directive.source : directive.preview?.url) ?? '') !== undefined;
    const links = spansOf(text, /(?<!\S)[a-z][\w+.-]{0,30}:\/\/\S+/gi).filter(({ start, end }) =>
      this.#references.spelling(text.slice(start, end)),
    );
    return this.#withDirectives(text, isReported, [...links, ...spansOf(text, ERROR_PHRASES)]);
  }

  #withDirectives(text: string, stays: (directive: Directive) => boolean, phrases: Span[]): string {
    const { directives, problems } = this.#normalize(text);
    const { kept, names } = syntaxOf(text, {
      directives: directives.filter(stays),
      problems: directives.every(stays) ? problems : [],
    });
    const named = replaceSpans(text, names, (name) => this.#pseudonyms.of(name));
    const syntax = [...kept, ...names, ...phrases];
    const blank = blankOutside(named, syntax, this.#filler);
    const faulty = new Set(problems.map(({ directive = -1 }) => directives[directive]));
    const needed = directives.flatMap((directive) => {
      const { span } = directive;
      if (!span || !faulty.has(directive) || !stays(directive)) return [];
      return neededWords(slice(text, span), slice(blank, span), this.#codesOf).map((word) => shifted(word, span.start));
    });
    return needed.length ? blankOutside(named, [...syntax, ...needed], this.#filler) : blank;
  }

  readonly #normalize = (text: string) => normalize(text, { release: this.#release, allowExternalEmbedUrls: true });

  readonly #codesOf = (text: string) => String(this.#normalize(text).problems.map(({ code }) => code));

  /** The message tool's text is read as a reply. */
  #messageCall(args: unknown): unknown {
    const blank = this.#free(args);
    const field = isFields(args) ? textFieldOf(args) : undefined;
    return field ? { ...fieldsOf(blank), [field]: this.#reply(textOf(fieldsOf(args))) } : blank;
  }

  /** A tool's author chose these fields, so their names and numbers are prose too. */
  #free(value: unknown, field = ''): unknown {
    if (typeof value === 'number') return /height/i.test(field) ? value : 0;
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
