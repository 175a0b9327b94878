import { oncePer } from '../../../general/memoized.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Stage } from '../../receipts/trail.ts';
import { step } from '../../receipts/trail.ts';

/** A reply with a file leaves before its run ends, and one without after. These are how long after the end the log is read. */
const READ_AFTER = [1500, 10_000];
/** How long the answer to a question is awaited. None comes if asking is off. */
const ANSWER_TIME = 4000;

/** What the gateway's log says of a turn's channel while that turn was being sent. */
export const sendLogOf = oncePer((turn: ObservedTurn) => {
  const lines = turn.log().aboutChannel(turn.record);
  const failures = lines.filter(({ kind }) => kind === 'channel-call-failed' || kind === 'channel-reply-failed');
  return { lines, failures, readings: turn.log().readingsOf(turn.record, lines) };
});

/** The `sent` step while the log shows no send: it waits for up to `readings` of the log, and is then unknown. */
export function awaitLog(turn: ObservedTurn, readings: 1 | 2, whyUnknown: string): Stage {
  const { record, now, gateway } = turn;
  if (record.state === 'running') return step('sent', 'waiting', 'The run has not ended.');
  const endedAt = record.live ? record.run.endedAt : undefined;
  const dueTimes = endedAt === undefined ? [record.firstSeen.time] : READ_AFTER.slice(0, readings).map((wait) => endedAt + wait);
  const last = sendLogOf(turn).readings.at(-1);
  if (last?.error)
    return step('sent', 'unknown', `The gateway refused its log (${last.error}), which tells whether it was sent.`);
  const at = dueTimes.find((time) => !last || last.time < time);
  if (at === undefined) return step('sent', 'unknown', whyUnknown);
  const inquiry = now >= at ? { at, asks: [{ ask: 'log' as const }] } : undefined;
  const until = now < at ? at : at + ANSWER_TIME;
  if (now < until && !gateway.file) return { ...step('sent', 'waiting', 'Waiting for the gateway’s log.'), until, inquiry };
  return {
    ...step('sent', 'unknown', last ? whyUnknown : 'The gateway’s log, which tells whether it was sent, was not read.'),
    inquiry,
  };
}
