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
