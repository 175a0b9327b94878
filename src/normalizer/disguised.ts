import { lastAtOrBefore } from '../general/sorted.ts';
import { quote, type Span } from '../problems/problem.ts';
import type { Draft } from './draft.ts';
import { FAMILIAR_EXTENSION } from './media/file-name.ts';
import { type Report, STAYS_TEXT } from './report.ts';
import { slice, spanOf } from './scan.ts';
import type { Directive } from './types.ts';

/** Markdown's escapes, and the full-width forms that a model slips into in Chinese or Japanese. A reader sees past both. */
const DISGUISE = /\\([[\]_:])|[［］＿：＝＂／Ａ-Ｚａ-ｚ]/g;
const DIRECTIVE = new RegExp(
  [
    /\[\[(?<tag>audio_as_voice|reply_to_current|reply_to(?=:))(?::[\w.-]{1,256})?\]\]/.source,
    /\[embed(?: \w{1,20}="[^"\n\]]{0,1000}"){1,8} ?\/\]/.source,
    `^MEDIA: ?(?<source>[^\\n]{1,1000}${FAMILIAR_EXTENSION})$`,
  ].join('|'),
  'gm',
);

function meantBy({ groups: { tag, source } = {} }: RegExpExecArray, span: Span) {
  const base = { accepted: false, span };
  if (tag) return { code: 'tag/malformed', directive: { kind: 'tag', name: tag, ...base } as Directive } as const;
  if (source) return { code: 'media/misspelled', directive: { kind: 'media', form: 'line', source, ...base } } as const;
  return { code: 'embed/misspelled', directive: { kind: 'embed', ...base } } as const;
}

/** Reports directives that are right but for escapes or full-width characters. It runs last, and leaves what is reported already. */
export function reportDisguised(input: Draft, report: Report): void {
  if (input.text.search(DISGUISE) < 0) return;
  const edits = [...input.text.matchAll(DISGUISE)].map((match) => ({
    ...spanOf(match),
    text: match[1] ?? match[0].normalize('NFKC'),
  }));
  const plain = input.edit(edits);
  const reported = report.directives.flatMap(({ span }) => span ?? []).sort((a, b) => a.start - b.start);
  const offset = input.toInput({ start: 0, end: 0 }).start;
  for (const match of plain.text.matchAll(DIRECTIVE)) {
    const { start, end } = plain.toInput(spanOf(match));
    const written = slice(input.text, { start: start - offset, end: end - offset });
    const isReported = (reported[lastAtOrBefore(reported, end - 1, (span) => span.start)]?.end ?? 0) > start;
    if (written === match[0] || isReported || plain.markdownCodeAt(match.index)) continue;
    const { code, directive } = meantBy(match, spanOf(match));
    const what = `${quote(written)} has ${written.includes('\\') ? 'backslashes' : 'full-width characters'} in it.`;
    report.add<Directive>(plain, directive, [{ code, what, effect: STAYS_TEXT, fix: { ...spanOf(match), text: match[0] } }]);
  }
}
