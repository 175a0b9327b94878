import { lastAtOrBefore } from '../general/sorted.ts';
import type { Span } from '../problems/problem.ts';
import { spansOf } from './spans.ts';

const CODE = /<(?:script|style)\b[\s\S]*?(?:<\/(?:script|style)|$)|<[a-z][\w-]*\s(?:[^<>"]|"[^"<]*"){1,100000}>/gi;

/** Whether a position lies in a script, a style or a tag. There, a word that is crossed out would break a widget. */
export type IsCode = (position: number) => boolean;

export function codeIn(text: string): IsCode {
  let code: Span[] | undefined;
  return (position) => {
    code ??= spansOf(text, CODE);
    return position < (code[lastAtOrBefore(code, position, ({ start }) => start)]?.end ?? 0);
  };
}
