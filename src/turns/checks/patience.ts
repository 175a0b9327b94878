import type { ReadonlyRecord } from '../assemble/record.ts';

/** How long after a run's end an outcome is awaited. The slowest seen took more than six seconds. */
const PATIENCE = 15_000;
const MOST_PATIENCE = 60_000;
/** Storage can lag behind `final` by this long. */
const STORAGE_LAG = 3000;

export const outcomesDueAt = ({ state, unheardSince = Infinity, endedAt = -PATIENCE }: ReadonlyRecord): number =>
  (state === 'running' ? unheardSince : endedAt) + PATIENCE;

/** A run that stays silent after a gap may have ended in it. */
export const goesOn = (record: ReadonlyRecord, now: number): boolean =>
  record.state === 'running' && (record.unheardSince === undefined || now < outcomesDueAt(record));

/** A busy page is given time for as long as it makes progress with the turn. */
export function loadsDueAt(record: ReadonlyRecord): number {
  const first = outcomesDueAt(record);
  const due = record.redrawnAt.reduce((soFar, time) => (time < soFar ? Math.max(soFar, time + PATIENCE) : soFar), first);
  return Math.min(due, first - PATIENCE + MOST_PATIENCE);
}

export const storageDueAt = ({ omittedBy }: ReadonlyRecord): number => (omittedBy ? omittedBy.time + STORAGE_LAG : 0);

/** An older release can end a run before it stores the reply, and `final` lacks the MEDIA: lines that it accepted. */
export function wholeReplyDueAt({ state, final, endOfRun, hasAnswer, isCommand, endedAt = 0 }: ReadonlyRecord): number {
  const hasOnlyFinal = final?.text && !endOfRun && !hasAnswer;
  return state === 'done' && hasOnlyFinal && !isCommand ? endedAt + STORAGE_LAG : 0;
}

/** The page passes through odd states as it redraws, so what it shows counts against it only once it has stood a while. */
export const viewDueAt = ({ view }: ReadonlyRecord): number => (view ? view.time + STORAGE_LAG : 0);

/** The event in which its session left the screen before what it showed had stood. */
export const viewCutShortBy = (record: ReadonlyRecord): number | undefined =>
  record.viewLeft && record.viewLeft.time < viewDueAt(record) ? record.viewLeft.event : undefined;
