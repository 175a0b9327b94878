import type { Span } from '../../problems/problem.ts';
import { quote } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Report, STAYS_TEXT } from '../report.ts';
import { matchAt, spanAt } from '../scan.ts';
import type { TagDirective } from '../types.ts';
import { findTags } from './find-tags.ts';
import { reportMisspeltTags } from './misspelt.ts';
import { sweepsOpening } from './remove-tags.ts';

const GAP = '[-_ \\p{Cf}]{0,3}';
const ATTEMPT = new RegExp(
  `(\\[ ?\\[|\\[)[ \\p{Cf}]{0,3}(?:(audio${GAP}as${GAP}voice)|(reply${GAP}to${GAP}current)|reply${GAP}to(?![a-z]))`,
  'iuy',
);
const CLOSER = /[ \p{Cf}]{0,3}\](?: ?\])?/uy;
/** A value, or a second tag, inside the brackets of one that takes none. */
const SURPLUS = /[:=,][^[\]\n]{1,60}(?=\]\])/y;
const ID = /(?: {0,3}[:=：] {0,3}| )([^\s[\]]{1,256})| {0,3}:/y;

/** Reports tags whose name is right and whose punctuation is not. Returns all that is read as a tag, in sorted lists. */
function reportBadPunctuation(draft: Draft, report: Report): Span[][] {
  const { text, rules } = draft;
  const broken: Span[] = [];
  const attempts: RegExpExecArray[] = [];
  for (let at = text.indexOf('['); at >= 0; at = text.indexOf('[', at + 1)) {
    const attempt = matchAt(ATTEMPT, text, at);
    if (attempt) attempts.push(attempt);
    at += attempt?.[1]?.length ?? 0;
  }
  if (!attempts.length) return [];
  const valid = [findTags(text, 'voice', rules), findTags(text, 'reply', rules)];
  const sweptAt = sweepsOpening(draft) ? text.indexOf('[[') : -1;

  for (const { index: start, 0: opening, 1: brackets, 2: voice, 3: current } of attempts) {
    if (valid.some((tags) => spanAt(tags, start + opening.length - 1))) continue;
    const name: TagDirective['name'] = voice ? 'audio_as_voice' : current ? 'reply_to_current' : 'reply_to';
    const target = name === 'reply_to' ? matchAt(ID, text, start + opening.length) : null;
    const surplus = name === 'reply_to' ? undefined : matchAt(SURPLUS, text, start + opening.length)?.[0];
    const bodyEnd = start + opening.length + (target?.[0] ?? surplus ?? '').length;
    const closer = matchAt(CLOSER, text, bodyEnd)?.[0] ?? '';
    const end = bodyEnd + closer.length;

    // Links, wiki links and array indexes share these brackets, so loose spellings need both pairs.
    const spelledAsTag = opening.includes('_');
    const looseButBracketed =
      brackets !== '[' && closer.endsWith(']]') && (name !== 'reply_to' || /[:=]/.test(target?.[0] ?? ''));
    if (!spelledAsTag && !looseButBracketed) continue;
    if (brackets === '[' && (!closer || /[([]/.test(text.charAt(end)) || /[\w\]]/.test(text.charAt(start - 1)))) continue;
    if (brackets === '[' && name === 'reply_to' && !target) continue;
    if ((!closer && /\w/.test(text.charAt(end))) || draft.markdownCodeAt(start)) continue;

    broken.push({ start, end });
    const id = target?.[1];
    const saysMore = surplus !== undefined && !/^. ?true ?$/i.test(surplus);
    const meant = name === 'reply_to' ? id && `[[reply_to:${id}]]` : !saysMore && `[[${name}]]`;
    report.add(draft, { kind: 'tag', name, accepted: false, span: { start, end } }, [
      {
        code: 'tag/malformed',
        what: `${quote(text.slice(start, end))} ${closer.length === 1 && brackets === '[[' ? 'lacks its second closing bracket' : 'is not a valid tag'}.`,
        effect: start === sweptAt ? 'It is removed and does nothing.' : STAYS_TEXT,
        fix: meant ? { start, end, text: meant } : undefined,
      },
    ]);
  }
  return [...valid, broken];
}

/** Reports what was meant as a tag but is not one. */
export function reportBrokenTags(draft: Draft, report: Report): void {
  const taken = reportBadPunctuation(draft, report);
  reportMisspeltTags(draft, report, (position) => taken.some((spans) => spanAt(spans, position)));
}
