import { compact } from '../../general/fields.ts';
import { type Edit, quote } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Fault, type Report, STAYS_TEXT } from '../report.ts';
import { NOTHING, shrink, slice } from '../scan.ts';
import { type Family, findTags, type Tag } from './find-tags.ts';

function faultsOf(draft: Draft, tag: Tag): Fault[] {
  const written = quote(slice(draft.text, tag));
  if (draft.markdownCodeAt(tag.start)) {
    const what = `${written} is inside code.`;
    if (draft.rules.codeProtectsTags) return [{ code: 'tag/in-code', what, effect: STAYS_TEXT }];
    return [{ code: 'tag/in-code', what, effect: 'This release acts on it and cuts it out of the code.', severity: 'warning' }];
  }
  return tag.id === ''
    ? [{ code: 'tag/malformed', what: `${written} names no message.`, effect: 'It is removed and does nothing.' }]
    : [];
}

/** Records one family's tags and cuts out those that act. */
export function removeTags(draft: Draft, family: Family, report: Report): Draft {
  const { text } = draft;
  const edits: Edit[] = [];
  for (const tag of findTags(text, family, draft.rules)) {
    const { name, id, start, end } = tag;
    const acts = !(draft.rules.codeProtectsTags && draft.tagCodeAt(start));
    report.add(
      draft,
      compact({ kind: 'tag', name, id, accepted: acts && id !== '', span: { start, end } }),
      faultsOf(draft, tag),
    );
    if (acts) edits.push({ start, end, text: /^\S\S$/.test(text.charAt(start - 1) + text.charAt(end)) ? ' ' : '' });
  }
  return draft.edit(edits);
}

/** The length of a broken reply tag that opens the text, with the blanks round it. */
function brokenOpening(text: string): number {
  const opener = /^[ \t]*\[\[\s*reply_to(_current|\s*:)/i.exec(text);
  if (!opener) return 0;
  const rest = text.slice(opener[0].length);
  const gap = opener[1]?.startsWith('_') ? rest.search(/[^ \t]|$/) : rest.search(/\S|$/);
  if (gap === rest.length) return text.length;
  let end = gap + rest.slice(gap).search(/[\]\r\n]|$/);
  if (opener[1]?.startsWith('_')) {
    if (gap && /\S/.test(rest.charAt(gap)) && !/^\](?!\])/.test(rest.slice(gap))) return opener[0].length + gap;
    end = gap;
  }
  if (rest[end] !== ']' || rest[end + 1] === ']') return 0;
  return opener[0].length + end + 1 + rest.slice(end + 1).search(/[^ \t]|$/);
}

/** The last pass: drops tags that earlier removals formed or exposed, and a broken opening tag. It sets no flag. */
export function sweepTags(draft: Draft): Draft {
  const { text, rules } = draft;
  if (!rules.sweepsTags || !text.includes('[[')) return draft;
  const tags = [...findTags(text, 'voice', rules), ...findTags(text, 'reply', rules)].sort((a, b) => a.start - b.start);
  const opensAt = text.indexOf('[[');
  let done = tags[0]?.start === opensAt ? 0 : brokenOpening(text);
  const edits: Edit[] = done && !draft.tagCodeAt(opensAt) ? [{ start: 0, end: done, text: '' }] : [];
  for (const tag of tags) {
    if (tag.start < done) continue;
    const start = shrink(text, { start: done, end: tag.start }, NOTHING, /\s/).end;
    done = shrink(text, { start: tag.end, end: text.length }, /\s/, NOTHING).start;
    if (draft.tagCodeAt(tag.start)) continue;
    const opensBlock = rules.commonMark && draft.codeAt(done)?.form === 'block';
    edits.push(opensBlock ? { start, end: tag.end, text: '' } : { start, end: done, text: ' ' });
  }
  return edits.length ? draft.edit(edits).trimOutsideCode() : draft;
}

/** Where a broken tag would be swept away unseen. */
export const sweepsOpening = (draft: Draft): boolean => draft.rules.sweepsTags && brokenOpening(draft.text) > 0;
