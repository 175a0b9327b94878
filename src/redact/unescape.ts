import { lastAtOrBefore } from '../general/sorted.ts';
import type { Span } from '../problems/problem.ts';

/** A text with its escapes read, which knows where each of its characters was written. */
export interface Unescaped {
  text: string;
  written(span: Span): Span;
}

const MARKUP = /\\{1,8}(?:u[\da-f]{4}|x[\da-f]{2}|\/)|&(?:amp;){0,4}(?:#x[\da-f]{1,4}|#\d{1,5}|quot|apos|lt|gt|amp);/;
const PERCENT = /%(?:25){0,4}[\da-f]{2}/;
const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>' };

function characterOf(escaped: string): string {
  const hex = /^(?:\\+[ux]|&(?:amp;)*#x|%(?:25(?=..))*)([\da-f]+)/i.exec(escaped)?.[1];
  const decimal = /#(\d+)/.exec(escaped)?.[1];
  if (hex ?? decimal) return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal));
  return escaped.endsWith('/') ? '/' : (ENTITIES[/(\w+);$/.exec(escaped)?.[1]?.toLowerCase() ?? ''] ?? '&');
}

function reader(escapes: RegExp): (written: string) => Unescaped {
  return (written) => {
    const shifts: { from: number; by: number }[] = [];
    let by = 0;
    const text = written.replace(escapes, (escaped: string, index: number) => {
      const from = index - by + 1;
      by += escaped.length - 1;
      shifts.push({ from, by });
      return characterOf(escaped);
    });
    const place = (offset: number) => offset + (shifts[lastAtOrBefore(shifts, offset, ({ from }) => from)]?.by ?? 0);
    return { text, written: ({ start, end }) => ({ start: place(start), end: place(end) }) };
  };
}

/** Reads the escapes of JSON and HTML, also where they are doubled. */
export const withoutMarkupEscapes = reader(new RegExp(MARKUP.source, 'gi'));
export const withoutPercentEscapes = reader(new RegExp(PERCENT.source, 'gi'));
export const withoutAnyEscapes = reader(new RegExp(`${MARKUP.source}|${PERCENT.source}`, 'gi'));
