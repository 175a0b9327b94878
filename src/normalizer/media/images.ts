import { isCanvasPath } from '../../openclaw/routes.ts';
import { type Edit, quote, type Span } from '../../problems/problem.ts';
import { linkTarget, markdownBlocks } from '../code/markdown.ts';
import type { Draft } from '../draft.ts';
import { type Fault, STAYS_TEXT } from '../report.ts';
import { lineFinder, seeker, slice, spanAt, trimSpan } from '../scan.ts';
import { isWebUrl } from './file-name.ts';
import { cleanPiece } from './line.ts';
import { maskFaults, refusalFaults } from './line-faults.ts';
import { ownLine } from './near-misses.ts';
import { passes } from './reference.ts';

export interface Image {
  source: string;
  span: Span;
  attaches: boolean;
  faults: Fault[];
}

const LONGEST_LINE = 20_000;
const MOST_PER_LINE = 50;

type Written = Pick<Image, 'source' | 'span'> & { destination: Span; caption: string };

function imagesOn(draft: Draft, line: Span): Written[] {
  const { parsesImages } = draft.rules;
  const text = slice(draft.text, line);
  const shift = ({ start, end }: Span) => ({ start: start + line.start, end: end + line.start });
  const images: Written[] = [];
  const open: { start: number; image: boolean }[] = [];
  const isCode = (position: number) => draft.codeAt(position) ?? (parsesImages && draft.markdownCodeAt(position));
  const marks = parsesImages ? /\\.|!?\[|\]/g : /\\[^!]|!?\[|\]/g;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const { index, 0: written } = mark;
    if (written[0] === '\\' || isCode(line.start + index)) continue;
    if (written !== ']') {
      open.push({ start: index, image: written === '![' });
      continue;
    }
    const opener = open.pop();
    const target = opener && text[index + 1] === '(' ? linkTarget(text, index + 1) : undefined;
    if (!opener || !target) continue;
    marks.lastIndex = target.end;
    if (!opener.image) continue;
    const span = shift({ start: opener.start, end: target.end });
    // An image inside another's label is only alt text.
    while ((images.at(-1)?.span.start ?? -1) > span.start) images.pop();
    const plain = slice(text, target.written).replace(/^<(.*)>$/, '$1');
    const source = parsesImages ? target.destination : cleanPiece(plain, { start: 0, end: plain.length }).value;
    const caption = [text.slice(opener.start + 2, index), target.title].filter(Boolean).join(': ');
    images.push({ source, span, caption, destination: shift(target.written) });
  }
  return images;
}

/** Inline Markdown images outside code and media lines, and whether each attaches. */
export function findImages(draft: Draft, mediaLines: Span[], optedIn: boolean): { line: Span; images: Image[] }[] {
  const { text, rules } = draft;
  if (!text.includes('![')) return [];
  // Older releases skip a text whose only images have brackets in their labels.
  const nextBracket = seeker(text, /\]/g);
  const looks =
    optedIn &&
    (rules.parsesImages ||
      /media:|\[\[/i.test(text) ||
      [...text.matchAll(/!\[/g)].some(({ index }) => text[nextBracket(index) + 1] === '('));
  const html =
    rules.parsesImages && text.includes('<')
      ? markdownBlocks(text, { html: true }).filter(({ type }) => type === 'html_block')
      : [];
  const lineAt = lineFinder(text);
  const lines = [];
  for (let at = text.indexOf('!['); at >= 0; at = text.indexOf('![', lineAt(at).end)) {
    const line = lineAt(at);
    if (line.end - line.start > LONGEST_LINE || spanAt(mediaLines, at) || spanAt(html, at)) continue;
    const images: Image[] = [];
    lines.push({ line, images });
    for (const [index, { source, span, destination, caption }] of imagesOn(draft, line).entries()) {
      const web = isWebUrl(source);
      const attaches = looks && web && index < MOST_PER_LINE && !/\s/.test(source) && passes(source, rules);
      if (!attaches && (source.startsWith('data:') || draft.markdownCodeAt(span.start))) continue;
      const faults = attaches
        ? maskFaults(source)
        : optedIn && web
          ? refusalFaults({ ...destination, value: source }, rules, STAYS_TEXT)
          : [];
      if (!attaches && !faults.length) {
        const isFile = passes(source, rules, { bareName: true }) && !isCanvasPath(source);
        const fix = isFile ? ownLine(draft, line, span, [source], caption) : undefined;
        faults.push({
          code: 'media/markdown-image',
          what: `${quote(source)} is written as a Markdown image.`,
          effect: 'It stays Markdown, and no file is sent.',
          fix,
        });
      }
      images.push({ source, span, attaches, faults });
    }
  }
  return lines;
}

/** Cuts attaching images out of their line, which loses its indentation, or goes if nothing else is on it. */
export function cutImages(text: string, line: Span, images: Image[]): Edit[] {
  const edits: Edit[] = [];
  for (const { span } of images.filter(({ attaches }) => attaches)) {
    const last = edits.at(-1);
    const from = last?.end ?? line.start;
    if (text.slice(from, span.start).trim()) edits.push({ ...span, text: '' });
    else if (last) last.end = span.end;
    else edits.push({ start: from, end: span.end, text: '' });
  }
  const [first] = edits;
  if (!first) return edits;
  const rest = trimSpan(text, { start: first.start === line.start ? first.end : line.start, end: line.end });
  if (first.start > line.start) return [{ start: line.start, end: rest.start, text: '' }, ...edits];
  first.end = rest.start < rest.end ? rest.start : Math.min(line.end + 1, text.length);
  return edits;
}
