import type { ConsoleEntry } from '../../../events/widget.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { authorsLine, firstPlaceOf } from '../../../openclaw/widget-document.ts';

/** An entry whose line counts in the author's own code. An error gets that line's text as its detail. */
export function inAuthorsCode<Entry extends ConsoleEntry>(entry: Entry, html: string | undefined): Entry {
  if (entry.source || html === undefined) return entry;
  const isLoad = entry.type === 'blocked' || entry.type === 'failed';
  // The browser gives no line for what an element loads, or only the one that its parser had reached.
  const written = isLoad && entry.detail !== 'connect-src' && entry.text.length > 8 ? firstPlaceOf(entry.text, html) : undefined;
  const { line: reported, column } = written ?? entry;
  if (!reported) return entry;
  const { line, text } = authorsLine(html, reported, column) ?? {};
  return { ...entry, line, column: undefined, detail: isLoad ? entry.detail : text };
}

export const placeOf = ({ source, line }: ConsoleEntry): string =>
  line ? `line ${line}${source ? ` of ${source}` : ''}` : (source ?? '');

/** Libraries try eval to learn whether they may use it. Where a script needs it, an error follows. */
export const isEvalAttempt = ({ type, text }: ConsoleEntry): boolean => type === 'blocked' && PHRASES.evalBlocked.test(text);

/** A fetch that nothing catches fails in this way once it is blocked. */
export const isFailedFetch = ({ type, text }: ConsoleEntry): boolean => type === 'rejection' && PHRASES.fetchError.test(text);

/** One blocked load is reported by each policy that forbids it, and again as the failure that follows. */
export function withoutEchoes<Entry extends ConsoleEntry>(entries: Entry[]): Entry[] {
  const blocked = entries.filter(({ type }) => type === 'blocked');
  return entries.filter((entry) => {
    const { type, text, line } = entry;
    if (type === 'blocked') return blocked.find((other) => other.text === text && other.line === line) === entry;
    // The browser can give only the origin of what it blocked.
    if (type === 'failed') return !blocked.some((other) => text.startsWith(other.text));
    return !(isFailedFetch(entry) && blocked.some(({ detail }) => detail === 'connect-src'));
  });
}
