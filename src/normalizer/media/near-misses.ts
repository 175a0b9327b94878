import { type Edit, quote, type Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Fault, type Report, STAYS_TEXT } from '../report.ts';
import { lineFinder, matchAt, NOTHING, shrink, slice, spanAt, spanOf } from '../scan.ts';
import { FAMILIAR_EXTENSION, fileName, hasExtension, isFamiliarFile, isWebUrl } from './file-name.ts';
import { maskFaults } from './line-faults.ts';
import { isPath, isRooted } from './reference.ts';

/** It begins a word, which it also does after a line break that is written out as \n. */
const KEYWORD =
  /(?<!(?<!\\)[a-z\d]_?)(media(?:s|[_ ]?(?:url|path|file)s?)?)(\p{Cf}{0,3}[*_]{0,2} {0,3}[:：=]|(?:[ (;]| (?:[-–]|[-=]>) )(?=~|[\w.-]{0,60}\/|https:))/iuy;
/** A program's spelling, unlike the label “Media file:”. */
const FIELD_NAME = /^media_?(?:url|path|file)s?$/i;
const FILE_END = `${FAMILIAR_EXTENSION}(?![a-z\\d/]|[._][a-z\\d])`;
const WORDS_OF_NAME = '(?:(?!\\.\\w+\\s)[^\\n:*`|"]){1,200}?';
/** A name can hold spaces if it starts as a path does, or if emphasis closes straight after it. */
const SPACED_NAME = `[/~][^\\n:]{1,200}?${FILE_END}|[\\w.-]{1,60}/${WORDS_OF_NAME}${FILE_END}|\\w${WORDS_OF_NAME}${FILE_END}(?=[*_])`;
const REFERENCE = new RegExp(`[*_]{0,2}[ \\t]{0,8}(?:"([^"\\n]{1,4096})"|\`?(${SPACED_NAME}|[^\\s\`|]{1,4200}))`, 'iy');
const MARKUP = /^(?:[\s>*_#`~[(\p{Cf}•+-]|\d+[.)])*$/u;
const CLOSING_MARKUP = /[*_`~\]).,;!]{0,8}[ \t]{0,8}/y;
export const KEYWORD_LENGTH = 'MEDIA:'.length;
const LONGEST_MARKUP = 40;
const BETWEEN_FILES = /'?,?[ \t]{1,8}/y;
const MOST_FILES = 20;

export const mediaLine = (reference: string): string => `MEDIA:${/\s/.test(reference) ? `"${reference}"` : reference}`;

/** Whether only a bullet, a quote mark or emphasis stands before a position on its line. */
export const opensLine = (text: string, line: Span, position: number): boolean =>
  position - line.start <= LONGEST_MARKUP && MARKUP.test(text.slice(line.start, position));

const EMBED = /\[embed\s/i;

const CLOSING_TAG = /<\/(\w{1,10})>/y;
const PAIRS = ['<>', '{}', '||', '""', "''", '“”', '«»', '【】'];

/** These can be the author's own punctuation, so they count as markup only in pairs. */
function withPairsRound(text: string, span: Span): Span {
  let { start, end } = span;
  const [closer = '', element] = matchAt(CLOSING_TAG, text, end) ?? [];
  if (element && text.endsWith(`<${element}>`, start)) [start, end] = [start - element.length - 2, end + closer.length];
  while (PAIRS.includes(text.charAt(start - 1) + text.charAt(end))) [start, end] = [start - 1, end + 1];
  return { start, end };
}

/** Puts each reference on a line of its own, dropping the bullet or emphasis round them. `caption` is the words that their markup held. */
export function ownLine(draft: Draft, line: Span, span: Span, references: string[], caption = ''): Edit {
  const { text } = draft;
  const written = withPairsRound(text, span);
  const opens = opensLine(text, line, written.start);
  const start = opens ? line.start : shrink(text, { start: line.start, end: written.start }, NOTHING, /[ \t*_`[(]/).end;
  const end = written.end + (matchAt(CLOSING_MARKUP, text, written.end)?.[0].length ?? 0);
  const { before, after } = draft.besideInInput({ start, end });
  const first = opens && !EMBED.test(before);
  const last = (end >= line.end || text[end] === '\r') && !EMBED.test(after);
  const words = references.some((reference) => fileName(reference) === caption.trim()) ? '' : caption.trim();
  const lines = [...(words ? [words] : []), ...references.map(mediaLine)];
  return { start, end, text: `${first ? '' : '\n'}${lines.join('\n')}${last ? '' : '\n'}` };
}

/** The reference that stands at a position, without the markup round it. */
export function referenceAt(text: string, position: number): { source: string; end: number; written: string } | undefined {
  const found = matchAt(REFERENCE, text, position);
  if (!found) return undefined;
  const bare = found[2] ?? '';
  const source = found[1] ?? slice(bare, shrink(bare, { start: 0, end: bare.length }, /['“<]/, /[*_~\]).,;!'"”>}»】]/));
  return { source, written: found[0], end: spanOf(found).end - (bare ? bare.length - bare.indexOf(source) - source.length : 0) };
}

/** Fixes a keyword and its first reference, which `span` covers, together with the files that follow straight after. */
export function fixedLine(draft: Draft, line: Span, span: Span, first: string): Edit {
  const sources = [first];
  let { end } = span;
  while (sources.length <= MOST_FILES) {
    const gap = matchAt(BETWEEN_FILES, draft.text, end);
    const next = gap && referenceAt(draft.text, spanOf(gap).end);
    if (!next || !isFamiliarFile(next.source) || /media:/i.test(next.written)) break;
    sources.push(next.source);
    end = next.end;
  }
  return ownLine(draft, line, { ...span, end }, sources);
}

/** Reports what was meant as a media line but is not one. `counted` holds the lines that are. */
export function reportMissedLines(draft: Draft, counted: Span[], report: Report): void {
  const { text } = draft;
  const lineAt = lineFinder(text);
  let readUntil = 0;
  for (const { index: start } of text.matchAll(/media/gi)) {
    const match = start < readUntil || spanAt(counted, start) ? null : matchAt(KEYWORD, text, start);
    if (!match) continue;
    const { 1: word = '', 2: colon = '' } = match;
    const found = referenceAt(text, spanOf(match).end);
    if (!found) continue;
    // Each stretch is read once, however many keywords it holds.
    readUntil = spanOf(match).end + found.written.length - KEYWORD_LENGTH;
    const { source } = found;
    const span = { start, end: found.end };
    const line = lineAt(start);
    const first = opensLine(text, line, start);
    const exact = match[0].toUpperCase() === 'MEDIA:';
    const tight = exact && !/^[*_]*\s/.test(found.written);

    // "Social media: example.com/us" is prose. Capitals, no space before a rooted file, a field's name or brackets show intent.
    const namesFile =
      isFamiliarFile(source) ||
      (isPath(source) && (isRooted(source) || tight) && (hasExtension(source) || (tight && first))) ||
      (tight && isWebUrl(source));
    const isSyntax = FIELD_NAME.test(word) || (text[start - 1] === '[' && /^\](?![([])/.test(text.slice(span.end, span.end + 2)));
    const meant = word === word.toUpperCase() ? exact || first : (tight && isRooted(source)) || ((tight || isSyntax) && first);
    if (!namesFile || !meant) continue;
    const code = draft.codeAt(start) ?? draft.markdownCodeAt(start);
    if (code && !exact) continue;

    const written = quote(slice(text, span));
    const fix = fixedLine(draft, line, span, source);
    let fault: Fault = {
      code: 'media/not-at-line-start',
      what: `${written} has other characters before it.`,
      effect: STAYS_TEXT,
      fix,
    };
    if (code) fault = { code: 'media/in-code', what: `${written} is inside a code ${code.form}.`, effect: STAYS_TEXT };
    else if (word.length > 5 || colon.replace(/[*_]/g, '') !== ':')
      fault = { ...fault, code: 'media/misspelled', what: `${quote(match[0].trim())} is not the keyword.` };
    report.add(draft, { kind: 'media', form: 'line', source, accepted: false, span }, [fault]);
  }
}

/** A signed URL in ordinary text whose signature has been elided. */
export function reportMaskedLinks(draft: Draft, counted: Span[], report: Report): void {
  if (!draft.text.includes('…')) return;
  for (const match of draft.text.matchAll(/https:\/\/[^\s<>"')]+/g)) {
    const { index, 0: source } = match;
    if (!/=[\w%-]{1,64}…\w/.test(source) || spanAt(counted, index) || draft.markdownCodeAt(index)) continue;
    const faults = maskFaults(source).map((fault): Fault => ({ ...fault, severity: 'warning', effect: 'The link cannot work.' }));
    report.add(draft, { kind: 'media', form: 'line', source, accepted: false, span: spanOf(match) }, faults);
  }
}
