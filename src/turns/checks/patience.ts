import type { ReadonlyRecord } from '../assemble/record.ts';

/** How long after a run's end an outcome is awaited. The slowest seen took more than six seconds. */
const PATIENCE = 15_000;
/** Storage can lag behind `final` by this long. */
const STORAGE_LAG = 3000;

export const outcomesDueAt = ({ state, endedAt = -PATIENCE }: ReadonlyRecord): number =>
  state === 'running' ? Infinity : endedAt + PATIENCE;

export const storageDueAt = ({ omittedBy }: ReadonlyRecord): number => (omittedBy ? omittedBy.time + STORAGE_LAG : 0);

/** The page passes through odd states as it redraws, so what it shows counts against it only once it has stood a while. */
export const viewDueAt = ({ view }: ReadonlyRecord): number => (view ? view.time + STORAGE_LAG : 0);
