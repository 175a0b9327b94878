import type { Rules } from '../../openclaw/releases.ts';
import type { Span } from '../../problems/problem.ts';
import { shrink, slice, spanOf, trimSpan } from '../scan.ts';
import { hasExtension } from './file-name.ts';
import { climbs, hasBadHome, hasScheme, isMeantAsReference, isPath, isRooted, passes, withoutFileScheme } from './reference.ts';

/** A candidate reference. Its span is after clean-up; `written` is before. */
export interface Piece extends Span {
  value: string;
  written: Span;
}

/** What OpenClaw makes of the text after `MEDIA:`. Spans are offsets into that text. */
export interface LineReading {
  whole: Piece;
  quoted: boolean;
  attached: Piece[];
  refused: Piece[];
  /** Refused pieces that stay visible beside an attachment. */
  leftovers: Piece[];
  /** Nothing attaches, and the line is deleted all the same, but for its leftovers. */
  vanishes: boolean;
  /** It attached only as one bare name, quoted or without spaces. Older Control UIs lose those. */
  lastResort: boolean;
}

/** Strips the wrapping that models leave round a reference, and the rest of a JSON document after it. */
export function cleanPiece(text: string, written: Span): Piece {
  const span = shrink(text, written, /["'`([{]/, /["'`)\]},\\]/);
  let value = slice(text, span);
  if (value.includes('"')) {
    const jsonEnd = [...value.matchAll(/\.\w{1,10}(?=\\?"(?:[,:\]}]|$))/g)].at(-1);
    if (jsonEnd) value = value.slice(0, spanOf(jsonEnd).end);
  }
  return { value, start: span.start, end: span.start + value.length, written };
}

function splitPieces(text: string, payload: Span, rules: Rules): Piece[] {
  const spans: Span[] = [];
  let open: { span: Span; hasExtension: boolean; cut?: boolean } | undefined;
  for (const match of slice(text, payload).matchAll(/\S+/g)) {
    const span = { start: payload.start + match.index, end: payload.start + spanOf(match).end };
    const word = withoutFileScheme(cleanPiece(text, span).value, rules);
    const cut = /\.\w{1,10}\\?"[,:\]}]/.test(match[0]);
    const rooted = isRooted(word);
    if (open && !rooted && !hasScheme(word) && !(open.hasExtension && isPath(word) && passes(word, rules))) {
      open.span.end = span.end;
      // A piece that is cut back to a JSON string's end keeps that extension, whatever follows.
      open.cut ||= cut;
      open.hasExtension = open.cut || hasExtension(word);
    } else {
      spans.push(span);
      open = rooted && rules.spacedPaths ? { span, cut, hasExtension: hasExtension(word) } : undefined;
    }
  }
  return spans.map((span) => cleanPiece(text, span));
}

const QUOTED_ITEM = /"([^"]+)"|'([^']+)'/g;

/** Two or more names, all quoted, parted by blanks or commas, with or without square brackets. */
function readList(text: string, rules: Rules): LineReading | undefined {
  if (!/^\s*(?:\0(?:[\s,]+\0)+|\[\s*\0(?:[\s,]+\0)+\s*\])\s*$/.test(text.replace(QUOTED_ITEM, '\0'))) return undefined;
  const pieces = [...text.matchAll(QUOTED_ITEM)].map((match): Piece => {
    const span = trimSpan(text, { start: match.index + 1, end: spanOf(match).end - 1 });
    return { ...span, value: slice(text, span), written: span };
  });
  const attached = pieces.filter(({ value }) => passes(value, rules, { bareName: true }));
  const refused = pieces.filter((piece) => !attached.includes(piece));
  const whole = cleanPiece(text, trimSpan(text, { start: 0, end: text.length }));
  return { whole, quoted: true, attached, refused, leftovers: [], vanishes: !attached.length, lastResort: false };
}

export function readLine(text: string, rules: Rules): LineReading {
  const line = (rules.quotedLists && readList(text, rules)) || readPieces(text, rules);
  if (!rules.removesRefused || !line.refused.some(({ value }) => isMeantAsReference(value))) return line;
  const leftovers = line.vanishes ? [] : line.leftovers.filter(({ value }) => !isMeantAsReference(value));
  return { ...line, leftovers, vanishes: !line.attached.length };
}

function readPieces(text: string, rules: Rules): LineReading {
  const rest = trimSpan(text, { start: 0, end: text.length });
  // One leading backtick is always skipped, so single backticks never quote. Blanks at the end stay in a rescued name.
  const payload = { start: rest.start + (text[rest.start] === '`' && rest.start + 1 < text.length ? 1 : 0), end: text.length };
  const { start, end } = trimSpan(text, payload);
  const quoted = end - start > 1 && /["'`]/.test(text.charAt(start)) && text[start] === text[end - 1];
  const inner = quoted ? trimSpan(text, { start: start + 1, end: end - 1 }) : payload;
  const written = slice(text, inner).trim();
  const whole = quoted && rules.literalQuotes ? { ...inner, value: written, written: inner } : cleanPiece(text, inner);
  const looksLocal = isPath(written) || withoutFileScheme(written, rules) !== written;

  const pieces = quoted ? [whole] : splitPieces(text, inner, rules);
  const attached: Piece[] = [];
  const refused: Piece[] = [];
  for (const piece of pieces) (passes(piece.value, rules) ? attached : refused).push(piece);
  const pathOf = (piece: Piece) => withoutFileScheme(piece.value, rules);
  const leftovers = refused.filter(
    (piece) => !(/\s/.test(slice(text, piece.written)) && (climbs(pathOf(piece)) || hasBadHome(pathOf(piece)))),
  );
  const reading = { whole, quoted, attached, refused, leftovers, vanishes: false, lastResort: false };
  const asOneName = { ...reading, attached: [whole], refused: [], leftovers: [] };

  if (attached.length) {
    const laterReference =
      rules.spacedPaths && pieces.slice(1).some((piece) => isRooted(pathOf(piece)) || hasScheme(pathOf(piece)));
    const spacedName = !quoted && looksLocal && attached.length === 1 && leftovers.length > 0 && !laterReference;
    return spacedName && passes(whole.value, rules) ? asOneName : reading;
  }
  if (passes(whole.value, rules, { bareName: true }))
    return { ...asOneName, lastResort: quoted || !/\s/.test(slice(text, inner)) };
  return { ...reading, ...(looksLocal && { leftovers: [], vanishes: true }) };
}
