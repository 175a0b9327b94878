import { quote } from '../problems/problem.ts';
import type { Draft } from './draft.ts';
import { previewOf, readAttributes } from './embeds/attributes.ts';
import { findShortcodes } from './embeds/find-shortcodes.ts';
import { findMediaLines } from './media/extract-media.ts';
import { isFamiliarFile } from './media/file-name.ts';
import { readLine } from './media/line.ts';
import { KEYWORD_LENGTH } from './media/near-misses.ts';
import { type Report, STAYS_TEXT } from './report.ts';
import { slice, trimSpan } from './scan.ts';

/** `place` completes "… stands in". */
export function reportUnreadEmbeds(draft: Draft, place: string, report: Report): void {
  for (const { start, end, attributes } of findShortcodes(draft)) {
    const preview = previewOf(readAttributes(draft.text, attributes));
    if (!preview) continue;
    const what = `${quote(draft.text.slice(start, end))} stands in ${place}.`;
    report.add(draft, { kind: 'embed', accepted: false, preview, span: { start, end } }, [
      { code: 'embed/wrong-surface', what, effect: STAYS_TEXT },
    ]);
  }
}

export function reportUnreadMedia(draft: Draft, place: string, report: Report): void {
  for (const line of findMediaLines(draft)) {
    const span = trimSpan(draft.text, line);
    const written = slice(draft.text, span);
    const [first] = readLine(written.slice(KEYWORD_LENGTH), draft.rules).attached;
    if (!first || !(written.startsWith('MEDIA') || isFamiliarFile(first.value))) continue;
    const fault = { code: 'media/wrong-surface', what: `${quote(written)} stands in ${place}.`, effect: STAYS_TEXT } as const;
    report.add(draft, { kind: 'media', form: 'line', source: first.value, accepted: false, span }, [fault]);
  }
}
