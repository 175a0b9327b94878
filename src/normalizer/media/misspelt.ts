import { distance } from 'fastest-levenshtein';
import { quote } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Report, STAYS_TEXT } from '../report.ts';
import { lineFinder, spanOf } from '../scan.ts';
import { isFamiliarFile } from './file-name.ts';
import { opensLine, ownLine, referenceAt } from './near-misses.ts';

/** Those that begin with the whole keyword are read with the other near misses. */
const OTHER_KEYWORD = /(M(?<!\wM)(?!EDIA)[A-Z]{3,5}):/g;

/** One letter is wrong, missing or added, or the letters are out of order. */
const isSlip = (word: string) => distance(word, 'MEDIA') === 1 || [...word].sort().join('') === 'ADEIM';

/** Reports lines that name a file after a mistyped keyword. */
export function reportMisspeltKeywords(draft: Draft, report: Report): void {
  const { text } = draft;
  const lineAt = lineFinder(text);
  for (const match of text.matchAll(OTHER_KEYWORD)) {
    const { index: start, 1: word = '' } = match;
    const found = isSlip(word) && opensLine(text, lineAt(start), start) && referenceAt(text, spanOf(match).end);
    if (!found || !isFamiliarFile(found.source) || draft.markdownCodeAt(start)) continue;
    const span = { start, end: found.end };
    const fix = ownLine(draft, lineAt(start), span, [found.source]);
    report.add(draft, { kind: 'media', form: 'line', source: found.source, accepted: false, span }, [
      { code: 'media/misspelled', what: `${quote(match[0])} is not the keyword.`, effect: STAYS_TEXT, fix },
    ]);
  }
}
