import { parseJson } from '../general/fields.ts';
import { eventSchema, type TraceEvent } from './event.ts';

const NOT_FROM_PAGE = new Set<TraceEvent['kind']>(['page', 'file', 'message', 'model-text']);

export const gapOf = (cause: 'evicted' | 'invalid', count: number): TraceEvent[] =>
  count ? [{ kind: 'gap', time: Date.now(), cause, count }] : [];

/** The page's word is not trusted: whatever is not an event, or is one that only its reader may make, is counted and dropped. */
export function validEvents(lines: string[]): TraceEvent[] {
  const events = lines
    .flatMap((line) => eventSchema.safeParse(parseJson(line)).data ?? [])
    .filter(({ kind }) => !NOT_FROM_PAGE.has(kind));
  return [...events, ...gapOf('invalid', lines.length - events.length)];
}
