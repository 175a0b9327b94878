import type { ReadonlyRecord } from '../assemble/record.ts';

/** How long after a run's end an outcome is awaited. The slowest seen took more than six seconds. */
const OUTCOME_TIMEOUT = 15_000;
const LONGEST_OUTCOME_TIMEOUT = 60_000;
/** Storage can lag behind `final` by this long. */
const STORAGE_LAG = 3000;
/** The page fetches history as soon as its run ends, which takes a busy one this long. */
const HISTORY_LAG = 6000;

export function outcomesDueAt({ run }: ReadonlyRecord): number {
  const { state, missedSince = Infinity, modelDoneAt = Infinity, endedAt = -OUTCOME_TIMEOUT } = run;
  return (state === 'running' ? Math.min(missedSince, modelDoneAt) : endedAt) + OUTCOME_TIMEOUT;
}

/** A run that stays silent after a gap, or after its model has finished, has probably ended unseen. */
export const goesOn = (record: ReadonlyRecord, now: number): boolean =>
  record.state === 'running' && (outcomesDueAt(record) === Infinity || now < outcomesDueAt(record));

/** What the page keeps of a reply is what history says of it. */
export const historyDueAt = ({ endsRun }: ReadonlyRecord): number =>
  endsRun?.awaitsHistory && endsRun.state === 'done' ? (endsRun.endedAt ?? 0) + HISTORY_LAG : 0;

/** A busy page is given time for as long as it makes progress with the turn. */
export function loadsDueAt(record: ReadonlyRecord): number {
  const first = Math.max(outcomesDueAt(record), (record.reloadedAt ?? -OUTCOME_TIMEOUT) + OUTCOME_TIMEOUT);
  const due = record.redrawnAt.reduce((soFar, time) => (time < soFar ? Math.max(soFar, time + OUTCOME_TIMEOUT) : soFar), first);
  return Math.min(due, first - OUTCOME_TIMEOUT + LONGEST_OUTCOME_TIMEOUT);
}

export const storageDueAt = ({ omittedBy }: ReadonlyRecord): number => (omittedBy ? omittedBy.time + STORAGE_LAG : 0);

/** An older release can end a run before it stores the reply, and `final` lacks the MEDIA: lines that it accepted. */
export function wholeReplyDueAt({ state, final, run, hasAnswer, isCommand }: ReadonlyRecord): number {
  const hasOnlyFinal = final?.text && !run.lastMessage && !hasAnswer;
  return state === 'done' && hasOnlyFinal && !isCommand ? (run.endedAt ?? 0) + STORAGE_LAG : 0;
}

/** The page passes through odd states as it redraws, so what it shows counts against it only once it has been stable for a while. */
export const viewDueAt = ({ view }: ReadonlyRecord): number => (view ? view.time + STORAGE_LAG : 0);

/** The event in which its session left the screen before what it showed had stood. */
export const viewCutShortBy = (record: ReadonlyRecord): number | undefined =>
  record.viewLeft && record.viewLeft.time < viewDueAt(record) ? record.viewLeft.event : undefined;
