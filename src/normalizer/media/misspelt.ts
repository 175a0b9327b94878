import { distance } from 'fastest-levenshtein';
import { quote } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Report, STAYS_TEXT } from '../report.ts';
import { lineFinder } from '../scan.ts';
import { isFamiliarFile } from './file-name.ts';
import { fixedLine, opensLine, referenceAt } from './near-misses.ts';

/**
 * The colon after a short word in capitals of any alphabet, since Cyrillic and Greek have some that look like ours. Words
 * that begin with the whole keyword are read with the other near misses.
 */
const AFTER_OTHER_KEYWORD = /:(?<=(?<![\p{L}\w])(?!MEDIA)(\p{Lu}{4,6}):)/gu;

/** One letter is wrong, missing or added, or the letters are out of order. */
const isSlip = (word: string) => distance(word, 'MEDIA') === 1 || [...word].sort().join('') === 'ADEIM';

/** Reports lines that name a file after a mistyped keyword. */
export function reportMisspeltKeywords(draft: Draft, report: Report): void {
  const { text } = draft;
  const lineAt = lineFinder(text);
  for (const { index: colon, 1: word = '' } of text.matchAll(AFTER_OTHER_KEYWORD)) {
    const start = colon - word.length;
    const found = isSlip(word) && opensLine(text, lineAt(start), start) && referenceAt(text, colon + 1);
    if (!found || !isFamiliarFile(found.source) || draft.markdownCodeAt(start)) continue;
    const span = { start, end: found.end };
    const fix = fixedLine(draft, lineAt(start), span, found.source);
    const what = `${quote(`${word}:`)} ${/[^A-Z]/.test(word) ? 'has a letter of another alphabet' : 'is not the keyword'}.`;
    report.add(draft, { kind: 'media', form: 'line', source: found.source, accepted: false, span }, [
      { code: 'media/misspelled', what, effect: STAYS_TEXT, fix },
    ]);
  }
}
