import { anyOf } from '../../general/pattern.ts';
import { readAttributes } from '../../normalizer/embeds/attributes.ts';
import { normalize } from '../../normalizer/normalize.ts';
import { slice } from '../../normalizer/scan.ts';
import type { Directive, Options } from '../../normalizer/types.ts';
import { callSyntaxIn } from '../../normalizer/written-call.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import type { Span } from '../../problems/problem.ts';
import { shifted, spansOf } from '../spans.ts';
import { blankOutside, plainFiller } from './blank.ts';
import { neededWords } from './needed-words.ts';
import { referenceIn } from './references.ts';

/** What stays of a directive as it is, and the titles in it, which get pseudonyms. */
export interface Syntax {
  kept: Span[];
  names: Span[];
}

/** Syntax that can stand outside a directive's own span, and still decides how the text is read. */
const LOOSE_WORDS = /(?<=(?:^|\]\])[ \t]{0,40})media(?=:)|\[\/embed\]|(?<=\]\()data:|(?<=(?:```|~~~) ?)mermaid/gim;
const MEDIA_WORDS = /^\W{0,8}(media(?:s|[_ ]?urls?)?|<?img)/gi;
const MEDIA_FIELDS = /\b(?:mediaUrls?|src)(?=["']?\s?[:=])/g;
const TAG_WORDS = /audio.{0,3}as.{0,3}voice|reply.{0,3}to(?:.{0,3}current)?/gi;
/** What else these tags hold is the model's own words. */
const OPENING_WORDS = /(?<=\[\[\s{0,8}\/?\s{0,8})(?:tts(?:\s{0,8}:\s{0,8}text(?=\s{0,8}\]))?|react(?:_to_current)?)/gi;
/** The first word may be a misspelling of the keyword. */
const EMBED_WORDS = /^\W{1,3}[a-z]{3,9}\b|\[\/?(?:embed|view)\b|<\/?(?=[a-z])/gi;
const ATTRIBUTES = /^(?:ref|url|title|height|target|class|class_name|style|src|href|id|path|file|content_type|html|type|width)$/;
/** The attributes whose value is a reference or syntax. */
const KEPT_VALUES = /^(?:ref|url|height|target|src|href|path|file|content_type)$/;

function mediaSyntax(written: string, source: string): Span[] {
  const at = written.indexOf(source);
  // The parser can unescape or unquote a reference, and then each of its words has to speak for itself.
  const reference =
    at >= 0
      ? referenceIn(source).map((span) => shifted(span, at))
      : spansOf(written, /[^\s[\]()]+/g, (word) => /[/\\]/.test(word));
  return [...spansOf(written, MEDIA_WORDS), ...spansOf(written, MEDIA_FIELDS), ...reference];
}

function embedSyntax(written: string): Syntax {
  const syntax: Syntax = { kept: spansOf(written, EMBED_WORDS), names: [] };
  // What follows the opening tag is a body, whatever it looks like.
  const body = /\[\/embed\]$/i.test(written) ? written.indexOf(']') : -1;
  for (const { name, value, start, written: span } of readAttributes(written, {
    start: 0,
    end: body < 0 ? written.length : body,
  })) {
    if (ATTRIBUTES.test(name)) syntax.kept.push({ start, end: start + name.length });
    const at = written.indexOf(value, span.start);
    if (name === 'title') syntax.names.push({ start: at, end: at + value.length });
    else if (KEPT_VALUES.test(name))
      syntax.kept.push(
        ...(/\s/.test(value) ? referenceIn(value) : [{ start: 0, end: value.length }]).map((part) => shifted(part, at)),
      );
  }
  return syntax;
}

function syntaxOfOne(directive: Directive, written: string): Syntax {
  if (directive.kind === 'embed') return embedSyntax(written);
  if (directive.kind === 'media') return { kept: mediaSyntax(written, directive.source), names: [] };
  if (/^(?:tts|react)/.test(directive.name)) return { kept: spansOf(written, OPENING_WORDS), names: [] };
  const id = directive.id && !/\s/.test(directive.id) ? directive.id : '';
  const at = written.lastIndexOf(id);
  return { kept: [...spansOf(written, TAG_WORDS), ...(at >= 0 ? [{ start: at, end: at + id.length }] : [])], names: [] };
}

const { silence, truncated, placeholder, mediaFailed, mediaLost, warningSign, hiddenMarkup } = PHRASES;
const MARKER = anyOf([silence, truncated, placeholder, mediaFailed, mediaLost, warningSign, hiddenMarkup, LOOSE_WORDS], 'gim');

/** All that a finding about a text rests on: OpenClaw's markers, and the syntax and references of the directives that `stay`. */
export function syntaxIn(text: string, options: Options, stays = (_: Directive) => true): Syntax {
  const read = (written: string) => normalize(written, { ...options, allowExternalEmbedUrls: true });
  const codesOf = (written: string) => String(read(written).problems.map(({ code }) => code));
  const { directives, problems } = read(text);
  const syntax: Syntax = { kept: spansOf(text, MARKER), names: [] };
  const keep = (spans: Span[], start: number, list = syntax.kept) => list.push(...spans.map((span) => shifted(span, start)));
  for (const { code, span } of directives.every(stays) ? problems : []) {
    // The parser reads only a part of a split path, and a written-out call is no directive.
    if (span && code === 'media/split-path') keep(referenceIn(slice(text, span)), span.start);
    if (span && code === 'reply/tool-call') keep(callSyntaxIn(slice(text, span)), span.start);
  }
  const faulty = new Set(problems.map(({ directive }) => directive));
  for (const [index, directive] of directives.entries()) {
    if (!directive.span || !stays(directive)) continue;
    const [written, { start }] = [slice(text, directive.span), directive.span];
    const { kept, names } = syntaxOfOne(directive, written);
    const blank = faulty.has(index) && blankOutside(written, [...kept, ...names], plainFiller);
    const needed = blank ? [...neededWords(written, blank, codesOf), ...spansOf(written, /\p{P}+/gu)] : [];
    keep([...kept, ...needed], start);
    keep(names, start, syntax.names);
  }
  return syntax;
}
