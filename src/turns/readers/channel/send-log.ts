import type { Ask } from '../../../events/ask.ts';
import { channelRulesOf, channelTitle } from '../../../normalizer/channels/channel-rules.ts';
import { isNewerThanTested } from '../../../openclaw/releases.ts';
import type { Quoted } from '../../assemble/gateway-log.ts';
import { askForLog } from '../../receipts/log-advice.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { type Step, step } from '../../receipts/trail.ts';

/** A reply with a file leaves before its run ends, and one without after. These are how long after the end the log is read. */
const READ_AFTER = [1500, 10_000];

/** What the gateway's log says of one reply. */
export interface SendLog {
  lines: Quoted[];
  failures: Quoted[];
  /** The `sent` step, unless a line tells of a failure. */
  step: Step;
  /** It would have told of a file that the gateway dropped. */
  hasDebug: boolean;
  questions: Ask[];
  readAt?: number;
  events: number[];
}

const unknown = (note: string) => step('sent', 'unknown', note);

/** `leavesAfterRun`: the reply has text that is sent by itself. */
export function sendLogOf(turn: ObservedTurn, leavesAfterRun: boolean): SendLog {
  const { record, now, gateway } = turn;
  const name = record.channel?.name ?? '';
  const nothing = { lines: [], failures: [], hasDebug: false, questions: [], events: [] };
  if (!channelRulesOf(name))
    return { ...nothing, step: unknown(`What ${channelTitle(name)} does with a reply is not followed.`) };
  if (record.state === 'running') return { ...nothing, step: step('sent', 'waiting', 'The run has not ended.') };

  const lines = turn.log().aboutChannel(record);
  const readings = turn.log().readingsOf(record, lines);
  const failures = lines.filter(({ kind }) => kind === 'channel-call-failed' || kind === 'channel-reply-failed');
  const isLogged = lines.some(
    ({ kind, time, isShared }) => kind === 'channel-sent' && !isShared && time >= (record.modelTimes?.last ?? 0),
  );
  const isTold = failures.some(({ kind }) => kind === 'channel-reply-failed') || (leavesAfterRun && isLogged);
  const endedAt = record.live ? record.run.endedAt : undefined;
  const dueTimes =
    endedAt === undefined ? [0] : READ_AFTER.slice(0, leavesAfterRun && !isTold ? 2 : 1).map((wait) => endedAt + wait);
  const last = readings.at(-1);
  const due = last?.error ? undefined : dueTimes.find((time) => !last || last.time < time);
  const enough = readings.findIndex(({ time }) => time >= (dueTimes.at(-1) ?? 0));
  const used = enough < 0 ? readings : readings.slice(0, enough + 1);
  const [opening] = lines;
  const isLogKnown = turn.release.wire.logsRefusals && !isNewerThanTested(record.settings.version);
  const isWhole =
    due === undefined &&
    opening?.kind === 'channel-prompt' &&
    used.every(({ error, since = 0 }) => !error && since <= opening.time);

  function sentStep(): Step {
    if (leavesAfterRun && isLogged) return step('sent', 'ok', 'The gateway logged the send.');
    if (due !== undefined && now < due) return { ...step('sent', 'waiting', 'The gateway is sending it.'), until: due };
    if (!isLogKnown)
      return unknown(
        'Only the gateway’s log tells whether it was sent, and this release may word a refusal in a way that is not known.',
      );
    if (isWhole) return step('sent', 'ok', 'Inferred: the gateway’s log was read whole, and tells of no failure.');
    if (last?.error) return unknown(`Only the gateway’s log tells whether it was sent, and that was refused (${last.error}).`);
    if (due === undefined) return unknown('Only the gateway’s log tells whether it was sent, and that does not cover this turn.');
    const how = gateway.file ? 'Give it to `rich-output inspect` with --log.' : 'It is read while “Ask why” is on.';
    return unknown(`Only the gateway’s log tells whether it was sent. ${how}`);
  }

  return {
    lines,
    failures,
    step: sentStep(),
    hasDebug: isLogKnown && isWhole && used.some(({ hasDebug }) => hasDebug),
    questions: due === undefined ? [] : askForLog(turn),
    readAt: due,
    events: [...lines, ...used].map(({ event }) => event),
  };
}
