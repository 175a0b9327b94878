import { Draft } from '../../normalizer/draft.ts';
import { rulesFor } from '../../openclaw/releases.ts';
import { documentPath } from '../../openclaw/routes.ts';
import type { Edit } from '../../problems/problem.ts';

/** `<path>`, `{file}`, `${OUT}`, `$OUT`, `%s`, or an ellipsis. */
const PLACEHOLDER = /<[a-z_][\w |/.-]{0,60}>|\$?\{\{? ?[\w. -]{1,60}\}\}?|\$[A-Za-z_]\w*|%s|\.{3}|…/gi;
const DIRECTIVE = /media:[^\n]{0,500}|\[embed\s[^\]]{0,1000}\]/gi;

/** Something that works where a placeholder stands, given what comes before it in its directive and whether it is all of a value. */
function standInFor(before: string, isWholeValue: boolean, serial: number): string {
  const word = `placeholder${serial}`;
  if (/height\s*=\s*["']?$/i.test(before)) return String(400 + serial);
  if (/url\s*=\s*["']?$/i.test(before)) return isWholeValue ? documentPath(word) : documentPath(word, '');
  if (/^\[embed\s+$/i.test(before)) return `ref="${word}"`;
  if (/https:\/\/$/i.test(before)) return `${word}.example.com${isWholeValue ? '/a.png' : ''}`;
  if (/^media:[\s"'`]*$/i.test(before)) return isWholeValue ? `/${word}.png` : `/${word}`;
  return word;
}

export interface Filled {
  draft: Draft;
  /** Puts the author's own words back into a message. */
  restore(message: string): string;
}

/** An example with a working value in place of each placeholder, so that the syntax round it is still checked. */
export function withPlaceholdersFilled(text: string): Filled {
  const edits: (Edit & { written: string })[] = [];
  for (const { index: at, 0: directive } of text.matchAll(DIRECTIVE)) {
    for (const { index, 0: written } of directive.matchAll(PLACEHOLDER)) {
      const end = index + written.length;
      const isWholeValue = /^(?:$|[\s"'`*\])])/.test(directive.slice(end));
      edits.push({
        start: at + index,
        end: at + end,
        text: standInFor(directive.slice(0, index), isWholeValue, edits.length),
        written,
      });
    }
  }
  return {
    draft: new Draft(text, rulesFor()).edit(edits),
    restore: (message) => edits.reduceRight((restored, edit) => restored.replaceAll(edit.text, () => edit.written), message),
  };
}
