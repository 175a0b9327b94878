import { type Edit, quote, type Span } from '../../problems/problem.ts';
import type { Draft } from '../draft.ts';
import { type Fault, type Report, STAYS_TEXT } from '../report.ts';
import { seeker, slice, trimSpan } from '../scan.ts';

interface Reaction extends Span {
  name: 'react' | 'react_to_current';
  isBlank: boolean;
}

function findReactions(text: string): Reaction[] {
  if (!text.includes('[[')) return [];
  const [nextBracket, nextLineFeed] = [seeker(text, /\]/g), seeker(text, /\n/g)];
  const openers = /\[\[\s*react(_to_current)?\s*:/gi;
  const found: Reaction[] = [];
  let rejectedUntil = 0;
  for (let opener = openers.exec(text); opener; opener = openers.exec(text)) {
    const written = { start: openers.lastIndex, end: nextBracket(openers.lastIndex) };
    if (text[written.end + 1] !== ']' || written.start < rejectedUntil) continue;
    const emoji = trimSpan(text, written);
    const isBlank = emoji.start === emoji.end;
    if (isBlank ? !/[^\n]/.test(slice(text, written)) : nextLineFeed(emoji.start) < emoji.end) {
      rejectedUntil = nextLineFeed(emoji.start);
      continue;
    }
    openers.lastIndex = written.end + 2;
    found.push({ name: opener[1] ? 'react_to_current' : 'react', start: opener.index, end: openers.lastIndex, isBlank });
  }
  return found;
}

/** Records reaction tags where nothing reads them. */
export function reportUnreadReactions(draft: Draft, report: Report): void {
  for (const { name, start, end } of findReactions(draft.text)) {
    if (draft.markdownCodeAt(start)) continue;
    const what = `${quote(slice(draft.text, { start, end }))} is not read here.`;
    report.add(draft, { kind: 'tag', name, accepted: false, span: { start, end } }, [
      { code: 'tag/reaction-unread', what, effect: STAYS_TEXT },
    ]);
  }
}

/** Records reaction tags and cuts them out. The first that names an emoji acts. */
export function removeReactions(draft: Draft, report: Report): Draft {
  const reactions = findReactions(draft.text);
  const first = reactions.find(({ isBlank }) => !isBlank);
  const edits = reactions.map((reaction): Edit => {
    const { name, start, end } = reaction;
    const what = `${quote(slice(draft.text, reaction))} ${reaction.isBlank ? 'names no emoji' : 'comes after another reaction'}.`;
    const fault: Fault = { code: 'tag/reaction-unread', what, effect: 'It is removed and does nothing.' };
    report.add(
      draft,
      { kind: 'tag', name, accepted: reaction === first, span: { start, end } },
      reaction === first ? [] : [fault],
    );
    return { start, end, text: '' };
  });
  const rest = draft.edit(edits);
  return first ? rest.edit([{ start: 0, end: rest.text.search(/\S|$/), text: '' }]) : rest;
}
