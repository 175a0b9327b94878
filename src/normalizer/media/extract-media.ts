import { type Edit, quote, type Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import type { Fault, Report } from '../report.ts';
import { lineFinder, slice, spanOf, trimSpan } from '../scan.ts';
import type { MediaDirective } from '../types.ts';
import { cutImages, findImages } from './images.ts';
import { type Piece, readLine } from './line.ts';
import { attachedFaults, failedFaults, failedPieces, type Line } from './line-faults.ts';
import { reportMisspeltKeywords } from './misspelt.ts';
import { KEYWORD_LENGTH, reportMaskedLinks, reportMissedLines } from './near-misses.ts';
import { reportOtherSyntax } from './other-syntax.ts';
import { withoutFileScheme } from './reference.ts';

export interface MediaOptions {
  markdownImages?: boolean;
  /** It goes to a named channel whose rules are not known. */
  mayHaveOwnMarkup?: boolean;
  /** Older Control UIs show only what a browser can address; other references become text again. */
  absoluteOnly?: boolean;
  /** The text has yet to pass a gateway that puts a block in place of each such reference. */
  gatewayAttaches?: boolean;
}

/** References of one line that an older Control UI prints in place of attaching. */
export interface Unshown {
  lines: string[];
  /** They are printed only if the message shows nothing else. */
  onlyIfAlone: boolean;
}

export interface Extraction {
  draft: Draft;
  attached: MediaDirective[];
  changed: boolean;
  /** Where in `draft` each attaching line stood. */
  breaks: { at: number; unshown?: Unshown }[];
}

interface Cut {
  edit: Edit;
  attached: MediaDirective[];
  unshown?: Unshown;
}

const isAddressable = (source: string) => /^(?:https?:\/\/|file:|[/~]|[a-z]:[/\\])/i.test(source);

function unaddressable(source: string, onlyIfAlone: boolean, { gatewayAttaches }: MediaOptions): Fault {
  const what = `${quote(source)} is not an absolute path.`;
  if (gatewayAttaches) return { code: 'media/left-to-gateway', what, effect: 'The gateway attaches it, if it can read it.' };
  const effect = onlyIfAlone ? 'The line vanishes, or stays as text if it is alone.' : 'The line is printed as text.';
  return { code: 'media/shown-as-text', what, effect };
}

/** The lines that count, each with the position of its keyword. */
export function findMediaLines(draft: Draft): (Span & { keyword: number })[] {
  const lineAt = lineFinder(draft.text);
  const lines = [];
  let seen: Span | undefined;
  for (const { index } of draft.text.matchAll(/media:/gi)) {
    const line = lineAt(index);
    if (line === seen) continue;
    seen = line;
    if (!draft.text.slice(line.start, index).trim() && draft.codeAt(index)?.form !== 'block')
      lines.push({ ...line, keyword: index });
  }
  return lines;
}

function cutLine(draft: Draft, span: Span & { keyword: number }, report: Report, options: MediaOptions): Cut | undefined {
  const { rules } = draft;
  const offset = span.keyword + KEYWORD_LENGTH;
  const text = draft.text.slice(offset, span.end);
  const readsAsProse = !draft.text.startsWith('MEDIA', span.keyword) && !/^\S/.test(text);
  const line: Line = { ...readLine(text, rules), text, rules, readsAsProse };
  const shift = <T extends Span>(part: T): T => ({ ...part, start: part.start + offset, end: part.end + offset });
  const sourceOf = ({ value }: Piece) => (rules.fileUrls ? value : withoutFileScheme(value, rules));
  const onlyIfAlone = line.lastResort && !rules.storesTags;
  const add = (piece: Piece, accepted: boolean, faults: Fault[]) => {
    const source = sourceOf(piece);
    const alone = line.attached.length + line.refused.length <= 1 || piece === line.whole;
    const written = alone ? trimSpan(draft.text, span) : shift({ start: piece.start, end: piece.end });
    const placed = faults.map((fault) => ({
      ...fault,
      span: fault.span && shift(fault.span),
      fix: fault.fix && shift(fault.fix),
    }));
    return report.add<MediaDirective>(draft, { kind: 'media', form: 'line', source, accepted, span: written }, placed);
  };

  for (const piece of failedPieces(line))
    add(piece, false, failedFaults(line, piece, draft.text.slice(span.end, span.end + 300)));
  const attached: MediaDirective[] = [];
  const unshown: string[] = [];
  for (const piece of line.attached) {
    const source = sourceOf(piece);
    const faults = attachedFaults(line, piece);
    if (options.absoluteOnly && !isAddressable(source)) {
      unshown.push(`MEDIA:${source}`);
      add(piece, false, [...faults, unaddressable(source, onlyIfAlone, options)]);
    } else attached.push(add(piece, true, faults));
  }
  if (!line.attached.length && !line.vanishes) return undefined;

  const leftovers = line.leftovers.map((piece) => slice(text, piece.written)).join(' ');
  const edit = { start: span.start, end: leftovers ? span.end : Math.min(span.end + 1, draft.text.length), text: leftovers };
  return { edit, attached, unshown: unshown.length ? { lines: unshown, onlyIfAlone } : undefined };
}

const LONE_RETURN = /\r(?!\n)/g;
const BREAK_IN_IMAGE = /(?<=!\[[^\]]{0,500}|!\[[^\]]{0,500}\]\([^)]{0,500})(?<!\n)\r?\n(?![ \t\r]*\n)/g;

/** The text with a line feed for each lone carriage return, and with each Markdown image on one line. */
function withPlainLineBreaks(input: Draft, joinsImages = false): Draft {
  const replaced = (draft: Draft, breaks: RegExp, text: string, holds = (_: number) => true) =>
    draft.edit([...draft.text.matchAll(breaks)].flatMap((match) => (holds(match.index) ? { ...spanOf(match), text } : [])));
  const draft = replaced(input, LONE_RETURN, '\n');
  const isInImage = (at: number) => !draft.codeAt(at) && /^(?:[^[\]]*\]\()?[^()]*\)/.test(draft.text.slice(at, at + 2000));
  return joinsImages && draft.text.includes('![') ? replaced(draft, BREAK_IN_IMAGE, ' ', isInImage) : draft;
}

/** Records media lines, images and their near misses, and cuts out what OpenClaw cuts out. */
export function extractMedia(input: Draft, report: Report, options: MediaOptions): Extraction {
  const draft = (input.rules.looseLineBreaks ? withPlainLineBreaks(input, options.markdownImages) : input).trimEnd();
  const lines = findMediaLines(draft);
  const cuts: Cut[] = [];
  const kept: Span[] = [];
  for (const line of lines) {
    const cut = cutLine(draft, line, report, options);
    if (cut) cuts.push(cut);
    else kept.push(line);
  }
  reportMissedLines(draft, lines, report);
  reportMisspeltKeywords(draft, report);
  reportMaskedLinks(draft, lines, report);
  reportOtherSyntax(draft, report, options.mayHaveOwnMarkup);

  for (const { line, images } of findImages(draft, lines, options.markdownImages === true)) {
    const directives = images.map(({ source, span, attaches, faults }) =>
      report.add<MediaDirective>(draft, { kind: 'media', form: 'image', source, accepted: attaches, span }, faults),
    );
    const attached = directives.filter(({ accepted }) => accepted);
    cuts.push(...cutImages(draft.text, line, images).map((edit, index) => ({ edit, attached: index ? [] : attached })));
  }
  const changed = cuts.length > 0;
  // Beside a line that attaches, one that stays visible has its blanks squeezed.
  for (const { start, end } of changed ? kept : []) {
    for (const { index, 0: blanks } of draft.text.slice(start, end).matchAll(/^\s+|[ \t]{2,}/g)) {
      cuts.push({ edit: { start: start + index, end: start + index + blanks.length, text: index ? ' ' : '' }, attached: [] });
    }
  }
  cuts.sort((a, b) => a.edit.start - b.edit.start);
  let shift = 0;
  const breaks = cuts.flatMap(({ edit, attached, unshown }) => {
    const at = edit.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    return attached.length || unshown ? { at, unshown } : [];
  });
  return { draft: draft.edit(cuts.map(({ edit }) => edit)), attached: cuts.flatMap((cut) => cut.attached), changed, breaks };
}
