import type { TraceEvent } from '../../events/event.ts';

/** An event of a file that is not read yet, so that the first can be used while the last still wait. Read them in order. */
export interface PendingEvent {
  time: number;
  read(): TraceEvent;
}

export const ready = (event: TraceEvent): PendingEvent => ({ time: event.time, read: () => event });
