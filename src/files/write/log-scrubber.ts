import type { Logged } from '../../events/event.ts';
import { openedLazily } from '../../redact/rewrite-events.ts';
import { Scrubber } from '../../redact/scrubber.ts';
import { learnFrom } from '../../redact/without-secrets.ts';
import type { TurnLog } from '../../turns/turn-log.ts';

const taught = new WeakMap<TurnLog, { scrubber: Scrubber; next: number }>();

/** The scrubber for any part of a log. It has learned from all of it, so a smaller export never shows more. */
export function scrubberOf(events: readonly Logged[], log: TurnLog): Scrubber {
  const { scrubber, next } = taught.get(log) ?? { scrubber: new Scrubber(), next: 0 };
  learnFrom(events.slice(events.findLastIndex(({ key }) => key < next) + 1).map(openedLazily), scrubber);
  // A secret can straddle two deltas, so a run that goes on is read from its start again next time.
  taught.set(log, { scrubber, next: log.firstOpenEvent });
  return scrubber;
}
