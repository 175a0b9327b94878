import type { Rules } from '../../openclaw/releases.ts';
import { type Edit, quote, type Span } from '../../problems/problem.ts';
import type { Fault } from '../report.ts';
import { STAYS_TEXT } from '../report.ts';
import { spanAt, spanOf } from '../scan.ts';
import { FAMILIAR_EXTENSION, fileName, hasExtension, isFamiliarFile, isWebUrl } from './file-name.ts';
import type { LineReading, Piece } from './line.ts';
import { hasScheme, isMeantAsReference, isPath, isRooted, passes, refusalsOf } from './reference.ts';

/** One media line. Spans in and out are offsets into `text`, the part after the keyword. */
export interface Line extends LineReading {
  text: string;
  rules: Rules;
  /** "Media: …" in mixed case with a space after it, which is more often a label than a directive. */
  readsAsProse: boolean;
}

const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text });
const asLine = (reference: string) => (/\s/.test(reference) ? `"${reference}"` : reference);

/** The reference that the author of a refused one most likely meant. */
function corrected(reference: string, code: Fault['code']): string | undefined {
  if (code === 'media/not-https') return reference.replace(/^http:/i, 'https:');
  if (code === 'media/invalid-url') return reference.replace(/^https:\/?(?!\/)/i, 'https://');
  return undefined;
}

export function refusalFaults(piece: Pick<Piece, 'value' | 'start' | 'end'>, rules: Rules, effect: string): Fault[] {
  return refusalsOf(piece.value, rules).map((refusal) => {
    const meant = corrected(piece.value, refusal.code);
    return { ...refusal, effect, fix: meant && passes(meant, rules) ? replace(piece, meant) : undefined };
  });
}

export function maskFaults(reference: string): Fault[] {
  if (!isWebUrl(reference) || !/…|%E2%80%A6|\*{3}|=[\w-]*\.{3}/i.test(reference)) return [];
  return [
    {
      code: 'media/masked-url',
      what: `Part of ${quote(reference.split('?')[0] ?? '')} or its query is elided.`,
      effect: 'It is passed on, but cannot load.',
    },
  ];
}

const FILE_THEN_MORE = new RegExp(`${FAMILIAR_EXTENSION}(?=[\\s,;"'”’<>*)]|[.!:_]+(?:\\s|$)|\\\\n)`, 'i');
const FIELD_NAME = /^(?:path|file|url|src)(?:=|": ?")/;
const LEAD_IN = /^(?:[*_<“‘:=]+|!?[^\]]{0,200}\]\(|[^/\\]{1,200}?\s(?=[/~]))/;

/** The words before a file, such as a link's label, on a line of their own. */
function captionOf(lead: string, file: string): string {
  const words = FIELD_NAME.test(lead) ? '' : lead.replace(/^[!*_<“‘[:=]+|\]\($/g, '').trim();
  return words && words !== fileName(file) ? `\n${words}` : '';
}

/** The lines that the author meant, when a reference has taken in its neighbours. */
function untangled(value: string, rules: Rules): string | undefined {
  const quotedFiles = value.split(/["'][\s,]+(?:and )?["']/);
  if (quotedFiles.length > 1) return quotedFiles.map(asLine).join('\nMEDIA:');

  const lead = isRooted(value) || hasScheme(value) ? '' : ((FIELD_NAME.exec(value) ?? LEAD_IN.exec(value))?.[0] ?? '');
  const body = value.slice(lead.length);
  const fileEnd =
    FILE_THEN_MORE.exec(body) ?? (hasExtension(body) ? null : /\.[a-z]\w{0,9}(?=\s[^/\\]*$)|(?=\s\[\[)/i.exec(body));
  if (!fileEnd) return /[*<“‘(\s=":]/.test(lead) && isFamiliarFile(body) ? asLine(body) + captionOf(lead, body) : undefined;
  const file = body.slice(0, spanOf(fileEnd).end);
  const rest = body.slice(file.length).replace(/^(?:[,;"'”’>*).!:_]|<\/?\w+ ?\/?>|\\n)*[\s,;:]*/, '');
  if (isWebUrl(body) && rest && !/\s/.test(body) && !isWebUrl(rest)) return undefined;
  // "Chart.png copy/final.png" and "scan.pdf (1).pdf" are real names; "a.png b.png" is two.
  if (isFamiliarFile(rest) && /^\(|^[^/\\]*\s/.test(rest) && !/^(?:and|or) /.test(rest)) return undefined;
  const next = rest.replace(/^(?:and|or)(?: |$)/, '');
  if (!next) return asLine(file) + captionOf(lead, file);
  return `${asLine(file)}${captionOf(lead, file)}\n${isFamiliarFile(next) && passes(next, rules, { bareName: true }) ? `MEDIA:${next}` : rest}`;
}

function swallowedFaults(line: Line, piece: Piece): Fault[] {
  const { value } = piece;
  const effect = 'OpenClaw looks for a file of that whole name.';
  const what = `${quote(value)} is read as one reference.`;
  if (line.readsAsProse && !isFamiliarFile(value) && !isRooted(value) && !isWebUrl(value)) {
    return [
      {
        code: 'media/swallowed-text',
        what: `The label “Media:” makes ${quote(value)} a file name.`,
        effect: 'The sentence leaves the reply.',
      },
    ];
  }
  if (line.quoted && !/["'][\s,]/.test(value)) return [];
  const meant = untangled(value, line.rules);
  if (!meant) return [];
  if (line.quoted)
    return [
      {
        code: 'media/swallowed-text',
        what,
        effect,
        fix: replace({ start: piece.written.start - 1, end: piece.written.end + 1 }, meant),
      },
    ];
  // Clean-up took a caption's closing brackets too; they return with it.
  const trimmed = line.text.slice(piece.end, piece.written.end);
  const caption = meant.includes('\n') && !meant.includes('\nMEDIA:') && value.endsWith(meant.slice(-2));
  const followed = line.text.slice(piece.written.end).trim() ? '\nMEDIA:' : '';
  return [
    { code: 'media/swallowed-text', what, effect, fix: replace(piece.written, meant + (caption ? trimmed : '') + followed) },
  ];
}

function trimmedFaults(line: Line, piece: Piece): Fault[] {
  const lost = line.text.slice(piece.end, piece.written.end);
  const wrapped = piece.start > piece.written.start;
  if (!isWebUrl(piece.value) || !/^[,)\]}']+$/.test(lost) || wrapped || piece !== line.attached.at(-1)) return [];
  const closesBracket = /[([{][^)\]}]*$/.test(piece.value.slice(-256));
  if (!closesBracket && isFamiliarFile(piece.value) && !piece.value.includes('?')) return [];
  const encoded = [...lost].map((character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`).join('');
  const canQuote = line.rules.literalQuotes && line.attached.length + line.refused.length === 1;
  return [
    {
      code: 'media/trimmed-punctuation',
      what: `The URL loses its closing ${quote(lost)}.`,
      effect: 'The shorter URL is attached, and may not exist.',
      fix: canQuote
        ? replace(piece.written, `"${piece.value}${lost}"`)
        : replace({ start: piece.end, end: piece.written.end }, encoded),
    },
  ];
}

/** The first of several pieces has no extension, and only the last has one: they were one name. */
function splitFaults(line: Line): Fault[] {
  const { whole, attached, leftovers } = line;
  const [first] = attached;
  if (
    !first ||
    first.start !== whole.start ||
    first === whole ||
    hasExtension(first.value) ||
    !isFamiliarFile(whole.value.trim())
  )
    return [];
  const others = [...attached.slice(1), ...leftovers];
  if (!others.length || others.some(({ value }) => isRooted(value) || hasScheme(value))) return [];
  const web = isWebUrl(first.value);
  if (web && (others.length > 1 || first.value.includes('?'))) return [];
  return [
    {
      code: 'media/split-path',
      what: `${quote(whole.value)} is split after ${quote(first.value)}.`,
      effect: 'The parts are attached in its place.',
      span: whole,
      fix: web ? replace(whole, whole.value.trim().replace(/\s/g, '%20')) : replace(whole.written, `"${whole.value.trim()}"`),
    },
  ];
}

/** OpenClaw takes all that follows the first name of a JSON list for the rest of some JSON, and cuts it off. */
function listFaults(line: Line, piece: Piece): Fault[] {
  const lost = line.text.slice(piece.end, piece.written.end).split('"').filter(isFamiliarFile);
  if (!lost[0]) return [];
  const fix = replace(piece.written, [piece.value, ...lost].map(asLine).join('\nMEDIA:'));
  const what = `${quote(lost[0])} is not first in its list.`;
  return [{ code: 'media/markup', what, effect: 'It vanishes from the line.', severity: 'error', fix }];
}

/** What a shell or a browser would fill in, and what to write in its place. */
const UNEXPANDED: [RegExp, string, string?][] = [
  [/^(?:\$HOME|\$\{HOME\})(?=\/)/, 'a variable', '~'],
  [/(?<=^|\/)\$(?:\{\w+\}|[A-Z_]+)(?=\/)/, 'a variable'],
  [/\*(?=[\w-]*\.\w+$)/, 'a wildcard'],
  [/^(?=www\.[\w.-]+\/)/, 'a host without https://', 'https://'],
  [/^https?;?\/\//i, 'a scheme without its colon', 'https://'],
  [new RegExp(`(?<=${FAMILIAR_EXTENSION})[?#][\\w=&%-]{1,200}$`, 'i'), 'a query or a fragment', ''],
];

function unexpandedFaults(piece: Piece): Fault[] {
  const { value } = piece;
  const found = /^\w+:\/\//.test(value) ? undefined : UNEXPANDED.find(([pattern]) => pattern.test(value));
  if (!found) return [];
  const [pattern, holds, instead] = found;
  const fix = instead === undefined ? undefined : replace(piece, value.replace(pattern, instead));
  return [
    {
      code: 'media/unexpanded',
      what: `${quote(value)} holds ${holds}.`,
      effect: 'OpenClaw looks for a file of that very name.',
      fix,
    },
  ];
}

/** What is surprising about a reference that OpenClaw accepts. */
export function attachedFaults(line: Line, piece: Piece): Fault[] {
  const split = piece === line.attached[0] ? splitFaults(line) : [];
  const misread = [...split, ...swallowedFaults(line, piece), ...listFaults(line, piece)];
  return [...(misread.length ? misread : unexpandedFaults(piece)), ...trimmedFaults(line, piece), ...maskFaults(piece.value)];
}

/** The pieces that were meant as references and did not attach. Words of a caption are not among them. */
export function failedPieces(line: Line): Piece[] {
  const meant = line.refused.filter(({ value, written }) => {
    if (line.attached.length && line.text.startsWith('[[', written.start)) return false;
    if (line.readsAsProse && !line.vanishes) return isFamiliarFile(value) && (isPath(value) || isWebUrl(value));
    return isMeantAsReference(value);
  });
  if (line.attached.length) return meant;
  if (line.vanishes && meant.length < 2 && !line.leftovers.length) return [line.whole];
  return meant.length || line.readsAsProse ? meant : [line.whole];
}

function effectOfRefusal(line: Line, piece: Piece): string {
  if (line.rules.removesRefused && isMeantAsReference(piece.value))
    return 'The gateway removes it, and the reader gets the notice “Media not attached” (read from OpenClaw’s source, not tested).';
  const visible = line.attached.length ? spanAt(line.leftovers, piece.start) === piece : !line.vanishes;
  return visible ? STAYS_TEXT : line.attached.length ? 'It vanishes from the line.' : 'The line vanishes without a trace.';
}

/** `following` is the text after the line, where a missing reference may have gone. */
export function failedFaults(line: Line, piece: Piece, following: string): Fault[] {
  const effect = effectOfRefusal(line, piece);
  if (!line.text.trim()) {
    const [, gap = '', next = ''] = /^(\s+)(\S+)[ \t]*(?:\r?\n|$)/.exec(following) ?? [];
    const fix =
      isFamiliarFile(next) && passes(next, line.rules) ? { start: 0, end: line.text.length + gap.length, text: '' } : undefined;
    return [{ code: 'media/no-reference', what: 'Nothing follows “MEDIA:” on its line.', effect, fix }];
  }
  if (line.attached.length && /^media:/i.test(piece.value)) {
    const gapStart = line.text.slice(0, piece.written.start).trimEnd().length;
    const fix = { start: gapStart, end: piece.written.start, text: '\n' };
    return [{ code: 'media/not-at-line-start', what: `${quote(piece.value)} is second on its line.`, effect, fix }];
  }
  const name = piece.value.trimEnd();
  if (name !== piece.value && passes(name, line.rules, { bareName: true })) {
    return [
      {
        code: 'media/no-reference',
        what: `Blanks after ${quote(name)} hide its extension.`,
        effect,
        fix: replace(piece, `"${name}"`),
      },
    ];
  }
  const sentence = piece.value.split(/\s/, 4).length > 3;
  return refusalFaults(piece, line.rules, effect).map((fault) =>
    sentence && fault.code === 'media/no-reference' ? { ...fault, severity: 'info' } : fault,
  );
}
