import { fieldsOf, parseJson } from '../general/fields.ts';
import type { Rules } from '../openclaw/releases.ts';

/** Whether what is left of a reply asks the gateway to send no text. */
export function isSilent(text: string, rules: Rules): boolean {
  const trimmed = text.trim();
  if (trimmed.startsWith('{') && trimmed.includes('NO_REPLY')) {
    const { action, ...others } = fieldsOf(parseJson(trimmed));
    if (typeof action === 'string' && action.trim() === 'NO_REPLY' && !Object.keys(others).length) return true;
  }
  if (!rules.looseSilence) return /^no_reply$/i.test(trimmed);
  const [before, ...gaps] = trimmed.split(/no_reply/i);
  const after = gaps.pop();
  if (after === undefined) return false;
  return /^\p{P}*\s*$/u.test(before ?? '') && /^\s*\p{P}*$/u.test(after) && gaps.every((gap) => /^\s+$/.test(gap));
}
