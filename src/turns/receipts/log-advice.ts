import type { Ask } from '../../events/ask.ts';
import type { ObservedTurn } from './observed-turn.ts';

/** The lines that are understood are those of newer releases. */
export const askForLog = ({ release }: ObservedTurn): Ask[] => (release.wire.storesOutcomes ? [{ ask: 'log' }] : []);

/** Why the log has not settled a matter that only its debug level tells, as the end of a sentence of advice. */
export function whyLogIsSilent(turn: ObservedTurn): string {
  const reading = turn.log().readingAfter(turn.record);
  if (reading?.error) return `the gateway refused the request for its log (${reading.error})`;
  const isCut = reading?.since !== undefined && reading.since > (turn.record.promptedAt ?? turn.record.time);
  if (isCut) return 'the gateway’s log no longer reaches back to this turn';
  return reading?.hasDebug ? 'the log has no line about it' : 'with logging.level "debug", the gateway logs the cause';
}
