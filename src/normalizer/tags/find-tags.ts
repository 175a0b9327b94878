import type { Rules } from '../../openclaw/releases.ts';
import type { Span } from '../../problems/problem.ts';
import { matchAt, seeker, trimSpan } from '../scan.ts';
import type { TagDirective } from '../types.ts';

export interface Tag extends Span {
  name: TagDirective['name'];
  /** Empty when a `reply_to` names nobody. */
  id?: string;
}

export type Family = 'voice' | 'reply';

const LONGEST_ID = 256;
const OPENERS = { voice: /\[\[\s*audio_as_voice\s*\]\]/iy, reply: /\[\[\s*reply_to(?:_current\s*\]\]|\s*(:))/iy };

function cleanId(written: string, rules: Rules): string {
  if (!rules.cleansReplyIds) return written;
  return [...written.replace(/[\p{Cc}[]/gu, '').trim()].slice(0, LONGEST_ID).join('');
}

/** Well-formed tags of one family, wherever they stand. */
export function findTags(text: string, family: Family, rules: Rules): Tag[] {
  const tags: Tag[] = [];
  const nextBracket = seeker(text, /\]/g);
  const nextLineFeed = seeker(text, /\n/g);
  let inside = { start: 0, end: 0, close: -1 };
  let next = 0;
  for (let start = text.indexOf('[['); start >= 0; start = text.indexOf('[[', next)) {
    const match = matchAt(OPENERS[family], text, start);
    next = start + (match?.[0].length ?? 1);
    if (!match) continue;
    const after = next;
    if (!match[1]) {
      tags.push({ name: family === 'voice' ? 'audio_as_voice' : 'reply_to_current', start, end: after });
      continue;
    }
    const close = nextBracket(after);
    if (text[close + 1] !== ']') continue;
    // Openers that share a closer share its trimmed end.
    inside = { ...trimSpan(text, { start: after, end: inside.close === close ? inside.end : close }), close };
    const blank = inside.start >= inside.end;
    if (blank ? !/[^\n]/.test(text.slice(after, close)) : nextLineFeed(inside.start) < inside.end) continue;
    next = close + 2;
    tags.push({ name: 'reply_to', id: cleanId(text.slice(inside.start, inside.end), rules), start, end: close + 2 });
  }
  return tags;
}
