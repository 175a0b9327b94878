import { parseJson } from '../general/fields.ts';
import { decodeFrame } from '../openclaw/decode.ts';
import { eventSchema, type TraceEvent } from './event.ts';
import { isTrouble } from './widget.ts';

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

function troubledEmbeds(event: TraceEvent): string[] {
  if (event.kind === 'widget') return isTrouble(event.entry) || event.look ? [event.embed] : [];
  if (event.kind === 'app-message') return event.error === undefined ? [] : [event.embed];
  const facts = event.kind === 'frame' && event.request?.viewId ? decodeFrame(event) : [];
  return facts.flatMap((fact) => (fact.kind === 'app-result' && fact.failed ? fact.id : []));
}

/** What stands in the log for events that passed while recording was paused. */
export function pausedGap(skipped: TraceEvent[]): TraceEvent[] {
  if (!skipped.length) return [];
  const since = skipped.reduce((first, { time }) => Math.min(first, time), Date.now());
  const embeds = new Set(skipped.flatMap(troubledEmbeds));
  return [{ kind: 'gap', time: Date.now(), cause: 'paused', count: skipped.length, since, embeds: [...embeds] }];
}
