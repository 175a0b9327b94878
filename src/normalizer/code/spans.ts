import { lastAtOrBefore } from '../../general/sorted.ts';
import type { Span } from '../../problems/problem.ts';
import { matchAt } from '../scan.ts';
import { linkTarget } from './markdown.ts';

const AUTOLINK = /<[a-z][a-z\d+.-]{1,31}:[^\s<>]*>/iy;

/** The code spans of one paragraph, heading or table cell. */
export function codeSpans(text: string): Span[] {
  if (!text.includes('`')) return [];
  const runsByLength = new Map<number, number[]>();
  for (const { index, 0: run } of text.matchAll(/`+/g)) {
    const starts = runsByLength.get(run.length);
    if (starts) starts.push(index);
    else runsByLength.set(run.length, [index]);
  }

  const spans: Span[] = [];
  const marks = /\\[\\`<[\]]|`+|[<[\]]/g;
  let openBrackets = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const { index, 0: written } = mark;
    if (written === '[') openBrackets++;
    else if (written === '<') marks.lastIndex = index + (matchAt(AUTOLINK, text, index)?.[0].length ?? 1);
    else if (written === ']' && openBrackets) {
      openBrackets--;
      if (text[index + 1] === '(') marks.lastIndex = linkTarget(text, index + 1)?.end ?? index + 1;
    } else if (written[0] === '`') {
      const starts = runsByLength.get(written.length) ?? [];
      const closer = starts[lastAtOrBefore(starts, index, (start) => start) + 1];
      if (closer === undefined) continue;
      marks.lastIndex = closer + written.length;
      spans.push({ start: index, end: marks.lastIndex });
    }
  }
  return spans;
}

/** A table's `|` cuts a span, so each cell is read alone. */
export function rowSpans(row: string): Span[] {
  return [...row.matchAll(/(?:\\[\\|]|[^|]){1,4096}/g)].flatMap(({ index, 0: cell }) =>
    codeSpans(cell).map(({ start, end }) => ({ start: start + index, end: end + index })),
  );
}
