import type { Span } from '../../problems/problem.ts';
import { lineFinder, slice } from '../scan.ts';

/** Code as releases before CommonMark saw it: fences at the margin, with no notion of lists or quotes. */
export function plainFences(text: string, strict: boolean): Span[] {
  const fences: Span[] = [];
  const lineAt = lineFinder(text);
  let open: { start: number; marker: string } | undefined;
  for (const { index, 0: marker } of text.matchAll(/`{3,}|~{3,}/g)) {
    const line = lineAt(index);
    if (index - line.start > 3 || /[^ ]/.test(text.slice(line.start, index))) continue;
    const written = slice(text, { start: index + marker.length, end: line.end });
    const rest = strict ? written.replace(/\r$/, '') : written;
    if (/[\r\u2028\u2029]/.test(rest)) continue;
    if (!open) open = { start: line.start, marker };
    else if (marker.startsWith(open.marker) && !(strict && /[^ \t]/.test(rest))) {
      fences.push({ start: open.start, end: line.end });
      open = undefined;
    }
  }
  if (open) fences.push({ start: open.start, end: text.length });
  return fences;
}

/**
 * The start of the line after the last CommonMark fence that closes before a position. No block is open there. A fence at
 * the margin can be told without a parse, since no list or quote holds it, so the search stops at any other.
 */
export function afterLastFence(text: string, from: number, position: number): number {
  if (!text.includes('```') && !text.includes('~~~')) return from;
  const marks = /(`{3,}|~{3,})([^\n]*)\n/g;
  const before = text.slice(0, text.lastIndexOf('\n', position - 1) + 1);
  let found = from;
  let open: string | undefined;
  marks.lastIndex = from;
  for (const { index, 0: line, 1: marker = '', 2: rest = '' } of before.matchAll(marks)) {
    // With a backtick the line is inline code, and with a bar it may head a table.
    if ((index > 0 && text[index - 1] !== '\n') || /[`|\r]/.test(rest)) break;
    if (!open) open = marker;
    else if (marker.startsWith(open) && !/[^ \t]/.test(rest)) [found, open] = [index + line.length, undefined];
  }
  return found;
}
