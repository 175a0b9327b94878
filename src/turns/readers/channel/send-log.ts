import type { Ask } from '../../../events/ask.ts';
import { oncePer } from '../../../general/memoized.ts';
import { adviceForSendError } from '../../../normalizer/channels/send-errors.ts';
import { RATE_LIMIT_RETRIES } from '../../assemble/gateway-log.ts';
import type { SeenReceipt } from '../../assemble/send-receipts.ts';
import { observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Inquiry, Stage } from '../../receipts/trail.ts';
import { failedAt, seenAt, step, unknownAt } from '../../receipts/trail.ts';

/** How long the answer to a question is awaited. None comes if asking is off. */
const ANSWER_TIME = 4000;

/** How long after its run a reply is normally sent, at the latest. */
export const LONGEST_SEND = 10_000;

/** What the gateway's log and our plugin say of a turn's sends. */
export const sendLogOf = oncePer((turn: ObservedTurn) => {
  const [{ record }, log] = [turn, turn.log()];
  const lines = log.aboutChannel(record);
  const readings = log.readingsOf(record, lines);
  const receipts = log.receipts.of(record.run.id);
  const pluginAnswer = log.receipts.answerAbout(record.run.id);
  const events = [...readings.slice(0, 3), ...receipts, ...[pluginAnswer ?? log.receipts.refusal ?? []].flat()].map(
    ({ event }) => event,
  );
  return { lines, readings, receipts, pluginAnswer, events, hasPlugin: pluginAnswer !== undefined || receipts.length > 0 };
});

/** A time at which the gateway is asked. The turn waits for the answer only if `isAwaited`. */
type Reading = Inquiry & { isAwaited: boolean };

/** A reply with a file leaves before its run ends, and one without after. */
function readingsOf({ record }: ObservedTurn, mayComeLate: boolean): Reading[] {
  const ofPlugin: Ask[] = record.run.id ? [{ ask: 'receipts', runIds: [record.run.id] }] : [];
  const asks: Ask[] = [...ofPlugin, { ask: 'log' }];
  const endedAt = record.live ? record.run.endedAt : undefined;
  if (endedAt === undefined) return [{ at: record.firstSeen.time, asks, isAwaited: true }];
  return [
    ...[200, 700].map((wait) => ({ at: endedAt + wait, asks: ofPlugin, isAwaited: true })),
    { at: endedAt + 1500, asks, isAwaited: true },
    ...[4000, LONGEST_SEND].map((wait) => ({ at: endedAt + wait, asks, isAwaited: mayComeLate })),
    ...[60_000, RATE_LIMIT_RETRIES].map((wait) => ({ at: endedAt + wait + LONGEST_SEND, asks, isAwaited: false })),
  ];
}

/** The first reading that has had no answer. */
function nextReading(turn: ObservedTurn, mayComeLate: boolean): Reading | undefined {
  const { readings, pluginAnswer } = sendLogOf(turn);
  const [log, refusal] = [readings.at(-1), turn.log().receipts.refusal];
  const logReadAt = log?.error ? Infinity : (log?.time ?? -1);
  const pluginReadAt = pluginAnswer?.time ?? (refusal && refusal.event > turn.record.firstEvent ? Infinity : (log?.time ?? -1));
  const isOpen = ({ at, asks }: Reading) => asks.some(({ ask }) => at > (ask === 'log' ? logReadAt : pluginReadAt));
  const open = readingsOf(turn, mayComeLate).filter(isOpen);
  // Of several that are due, the last serves for all.
  return (
    open.findLast(({ at, isAwaited }) => at <= turn.now && isAwaited) ?? open.findLast(({ at }) => at <= turn.now) ?? open[0]
  );
}

function whyUnknown(turn: ObservedTurn, withoutPlugin: string): Stage {
  const { readings, hasPlugin } = sendLogOf(turn);
  const error = readings.at(-1)?.error;
  if (hasPlugin) return unknownAt('sent', 'unknown/no-receipt', 'The gateway plugin has no receipt that fits this message.');
  if (error) return step('sent', 'unknown', `The gateway would not give its log (${error}), which may show the send.`);
  return step('sent', 'unknown', readings.length ? withoutPlugin : 'The gateway’s log, which may show the send, was not read.');
}

/** The `sent` step while nothing shows a send. `mayBeLogged`: the log can show it even without the plugin. */
export function awaitSend(turn: ObservedTurn, mayBeLogged: boolean, withoutPlugin: string): Stage {
  const { record, now, gateway } = turn;
  if (record.state === 'running') return step('sent', 'waiting', 'The run has not ended.');
  const next = nextReading(turn, mayBeLogged || sendLogOf(turn).hasPlugin);
  if (!next) return whyUnknown(turn, withoutPlugin);
  const { at, asks, isAwaited } = next;
  const until = now < at ? at : at + ANSWER_TIME;
  const stage =
    isAwaited && now < until && !gateway.file
      ? step('sent', 'waiting', 'Waiting for the gateway to report the send.')
      : whyUnknown(turn, withoutPlugin);
  return { ...stage, until, inquiry: now >= at ? { at, asks } : undefined };
}

export const receiptStage = ({ event }: SeenReceipt): Stage =>
  seenAt('sent', 'The gateway plugin recorded that the channel accepted it.', event);

/** The `sent` step of one of the files that a successful send was to hold. */
export function fileReceiptStage(receipt: SeenReceipt, files: number): Stage {
  if (!receipt.uploadRefused) return receiptStage(receipt);
  const finding = observed('channel/refused', {
    what: `The channel refused ${files > 1 ? 'one or more of the files' : 'the file'} as too large (413).`,
    effect: 'The message was sent without it.',
    advice: adviceForSendError('413', undefined),
    events: [receipt.event],
  });
  return files > 1 ? { ...step('sent', 'unknown', finding.message), findings: [finding] } : failedAt('sent', finding);
}
