import type { Ask } from '../../../events/ask.ts';
import { type ChannelRules, channelRulesOf } from '../../../normalizer/channels/channel-rules.ts';
import { nameOfCopy } from '../../../normalizer/channels/reply-path.ts';
import { latest } from '../../assemble/record.ts';
import { failureFinding } from '../../calls/tool-failure.ts';
import { withoutForecast } from '../../outputs/file/attachments.ts';
import type { Finding } from '../../receipts/finding.ts';
import type { Check, ObservedTurn, Reservation } from '../../receipts/observed-turn.ts';
import { failedAt, reaches, type Stage, type Step, statusOf, step } from '../../receipts/trail.ts';
import { identityOf } from '../../receipts/written.ts';
import type { Attachment, ChannelFate, Results } from '../../turn.ts';
import { type MessageCall, messageCalls, sentCalls } from './message-calls.ts';
import { concluded, type Passage, passageOf } from './passage.ts';
import { repeatsCall } from './predict.ts';
import { mayHideDroppedVoice, type Refusal, refusalOf } from './refusals.ts';

const BY_TOOL = step('sent', 'ok', 'The message tool says that it was sent.');
const SENT_BY_TOOL = [step('gateway', 'ok', 'The gateway took it.'), BY_TOOL];

const stepOfAll = ({ sends, log }: Passage): Step =>
  log.step.status === 'ok' && mayHideDroppedVoice(log, sends)
    ? step('sent', 'unknown', 'Beside a long text, a forbidden voice note shows only with logging.level "debug".')
    : log.step;

/** The sends of a reply stop at the first refusal. */
function sentStage({ source, trail }: Attachment, passage: Passage, refusal: Refusal | undefined): Stage {
  const { sends, log } = passage;
  const at = sends.findIndex(({ files }) => files.includes(nameOfCopy(source)));
  if (refusal?.send && refusal.send === sends[at]) return failedAt('sent', refusal.finding);
  if (refusal && !(refusal.send && at < sends.indexOf(refusal.send)))
    return step('sent', 'unknown', 'Part of this reply was refused, and the log does not say whether this was sent.');
  if (statusOf(trail, 'gateway') === 'unknown') return step('sent', 'unknown', 'It is sent if the gateway handed it on.');
  return sends[at]?.kind === 'voice' ? stepOfAll(passage) : log.step;
}

/** A file that only the message tool sends, or that is named before a tool call. */
function besideReply(attachment: Attachment, calls: MessageCall[], { raw }: ObservedTurn): Stage[] | undefined {
  if (attachment.span && attachment.span.start >= raw.answerStart) return undefined;
  const own = calls.findLast(({ sources }) => sources.some((source) => identityOf(source) === identityOf(attachment.source)));
  if (own?.call.failed === false) return SENT_BY_TOOL;
  if (own) return [step('gateway', 'unknown', 'The message tool’s result was not seen.')];
  if (!attachment.span || raw.text.includes(attachment.source, raw.answerStart)) return undefined;
  return [step('gateway', 'unknown', 'It is named before a tool call, and the gateway does not always send such text.')];
}

/** A failed call with a file has its finding there. */
function failureOfText(calls: MessageCall[], { record }: ObservedTurn): Finding | undefined {
  const last = calls.at(-1);
  const use = last && !last.sources.length && record.state !== 'running' ? record.tools.get(last.call.id) : undefined;
  return use && failureFinding(use);
}

/** The page is sent only the opening of a long reply, and the live copy lacks its MEDIA: lines. */
function ifCut({ record, raw }: ObservedTurn): { questions: Ask[]; reservations: Reservation[] } {
  const messageId = [...record.rows.values()].find((row) => latest(row)?.cut && !row.full)?.id;
  if (raw.hasAllLines || !messageId) return { questions: [], reservations: [] };
  return {
    questions: [{ ask: 'stored-text', sessionKey: record.sessionKey, messageId }],
    reservations: [
      { unseen: 'The whole reply was not seen, so it may name files that are not listed. Ask for the stored text.' },
    ],
  };
}

/** The `sent` step of the reply as a whole, when nothing was refused. */
function stepOfReply(passage: Passage, sent: MessageCall[], isPredicted: boolean): Step {
  const hasNothingToSend = isPredicted && !passage.sends.length && passage.log.step.status !== 'waiting';
  if (!hasNothingToSend) return stepOfAll(passage);
  return sent.length ? BY_TOOL : step('sent', 'unknown', 'The reply has nothing for the reader.');
}

/** Follows the reply's own files and messages, and those that go beside it. */
function follow({ attachments: all, tags }: Results, calls: MessageCall[], rules: ChannelRules | undefined, turn: ObservedTurn) {
  const written = all.flatMap(({ span, source }) => (span ? source : []));
  const isRepeat = repeatsCall(written, tags, calls, turn);
  const beside = (file: Attachment) => (isRepeat && file.span ? SENT_BY_TOOL : besideReply(file, calls, turn));
  const ofReply = all.filter((file) => file.outcome !== 'rejected' && !beside(file));
  const passage = passageOf(ofReply, tags, isRepeat ? undefined : rules, turn);
  const refusal = rules && refusalOf(passage.log, passage.sends, calls, rules);
  const attachments = all.map((file) => {
    const handed = passage.handed.get(file);
    if (!handed) return file.outcome === 'rejected' ? file : concluded(file, beside(file) ?? []);
    const hasStopped = reaches(handed.trail, 'failed') || reaches(handed.trail, 'waiting');
    return hasStopped ? handed : concluded(handed, [sentStage(handed, passage, refusal)]);
  });
  return { attachments, passage, refusal };
}

/** Follows a reply to its channel. What the page draws of it is no evidence. */
export const channelDelivery: Check = {
  name: 'The delivery to the channel',
  only: 'channel',
  run(turn, results) {
    const name = turn.record.channel?.name ?? '';
    const rules = channelRulesOf(name);
    const calls = messageCalls(results.tools, turn);
    const sent = sentCalls(calls);
    const { attachments, passage, refusal } = follow(results, calls, rules, turn);
    const textFailure = failureOfText(calls, turn);
    const refused = [refusal?.finding, textFailure, ...attachments.flatMap(({ findings }) => findings)].find(
      (finding) => finding?.code === 'channel/refused',
    );
    const whole = refused ? step('sent', 'failed', refused.message) : stepOfReply(passage, sent, rules !== undefined);
    const outcome: ChannelFate['outcome'] = refused ? 'refused' : whole.status === 'ok' ? 'sent' : 'unknown';
    const { questions, readAt, lines, events } = passage.log;
    const cut = ifCut(turn);
    return {
      attachments: attachments.map(withoutForecast),
      // The refusal of a file is that file's finding.
      findings: [refusal?.send?.files.length ? undefined : refusal?.finding, textFailure],
      channel: { name, outcome, step: whole, questions: [...questions, ...cut.questions], readAt, logLines: lines, events },
      prediction: rules && { channel: name, sends: [...sent.flatMap(({ sends }) => sends), ...passage.sends] },
      verdict: { status: 'unknown', text: 'This reply went to a channel, so these copies do not show what its reader got.' },
      reservations: [...(outcome === 'unknown' ? [{ unseen: whole.note }] : []), ...cut.reservations],
    };
  },
};
