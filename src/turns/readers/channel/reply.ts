import { digestOf } from '../../../general/digest.ts';
import { oncePer } from '../../../general/memoized.ts';
import { channelRulesOf, channelTitle } from '../../../normalizer/channels/channel-rules.ts';
import { nameAsSent } from '../../../normalizer/channels/reply-path.ts';
import { withoutSpeech } from '../../../normalizer/tags/speech.ts';
import type { Send } from '../../../normalizer/types.ts';
import type { Quoted } from '../../assemble/gateway-log.ts';
import type { SeenReceipt } from '../../assemble/send-receipts.ts';
import type { Call } from '../../calls/calls.ts';
import { callsOf } from '../../calls/calls.ts';
import type { FileOutput } from '../../outputs/file/file.ts';
import { filesOf } from '../../outputs/file/find.ts';
import { wordsOf } from '../../outputs/text/compare.ts';
import { inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { isStopped } from '../../receipts/predictions.ts';
import type { Stage } from '../../receipts/trail.ts';
import { failedAt, seenAt, step, unknownAt } from '../../receipts/trail.ts';
import { answerOf, hasSpeech } from './answer.ts';
import { callStage, callThatSent, messageIdOf, sentCalls } from './message-calls.ts';
import { sendsOfReply } from './predict.ts';
import { refusalOf } from './refusals.ts';
import { dropOf, replyReceiptsOf } from './reply-receipts.ts';
import { awaitSend, fileReceiptStage, LONGEST_SEND, receiptStage, sendLogOf } from './send-log.ts';

/** The gateway drops a reply that only says again what the message tool has sent. Its own record of that send is no reply either. */
function repeatedCall(files: FileOutput[], turn: ObservedTurn): Call | undefined {
  const sent = sentCalls(turn);
  if (!sent.length || turn.raw.isMirror) return sent.at(-1);
  const words = wordsOf(withoutSpeech(answerOf(turn), turn.release.rules));
  if (words.length < SHORTEST_REPEAT || files.some(({ span, source }) => span && !callThatSent(source, turn))) return undefined;
  return sent.find(({ message }) => wordsOf(message?.text ?? '') === words);
}

/** A shorter text is sent again. */
const SHORTEST_REPEAT = 10;

/** Where a file stands in the answer, which is the order in which it is sent. A tool's own files come last. */
function placeInAnswer({ span, source, call }: FileOutput, { raw }: ObservedTurn): number {
  if (!span) return call?.message ? -1 : raw.text.length;
  return span.start < raw.answerStart ? raw.text.indexOf(source, raw.answerStart) : span.start;
}

/** The reply as the gateway hands it to the channel: its own files, the messages predicted for it, and any refusal in the log. */
export const channelReplyOf = oncePer((turn: ObservedTurn) => {
  const rules = channelRulesOf(turn.record.channel?.name);
  const going = filesOf(turn).filter((file) => !isStopped(file));
  const repeats = repeatedCall(going, turn);
  const files = going
    .filter((file) => !(repeats && file.span) && placeInAnswer(file, turn) >= 0)
    .sort((a, b) => placeInAnswer(a, turn) - placeInAnswer(b, turn));
  const sends = rules && !repeats ? sendsOfReply(files, rules, turn) : [];
  return { rules, repeats, files, sends, refusal: repeats ? undefined : refusalOf(sends, turn.record.channel?.name ?? '', turn) };
});

/** The sends of a reply stop at the first refusal. */
function refusalStage(isOwn: (send: Send) => boolean, turn: ObservedTurn): Stage | undefined {
  const { sends, files, refusal } = channelReplyOf(turn);
  if (!refusal) return undefined;
  // With no prediction, each file may be a message of its own.
  const isOnlySend = sends.length ? sends.every(isOwn) : files.length <= 1;
  if (refusal.send ? isOwn(refusal.send) : isOnlySend) return failedAt('sent', refusal.finding);
  const wentBefore = refusal.send && sends.findLastIndex(isOwn) < sends.indexOf(refusal.send);
  return wentBefore
    ? undefined
    : step('sent', 'unknown', 'Part of this reply was refused, and the gateway does not record which part.');
}

/** A voice note that the reader forbids is replaced by a text, with a receipt of success. Only the log tells them apart. */
function provesVoiceNote({ isLogged }: SeenReceipt, sends: Send[]): boolean {
  return isLogged && sends.every(({ kind }) => kind !== 'text');
}

/** The gateway logs no send of a reply's own files, so only a receipt can show one. */
export function fileStage({ source }: FileOutput, turn: ObservedTurn): Stage {
  const { sends, files } = channelReplyOf(turn);
  const isOwn = (send: Send) => send.files.includes(nameAsSent(source));
  const refusal = refusalStage(isOwn, turn);
  if (refusal) return refusal;
  const { whole } = replyReceiptsOf(turn);
  const receipt = whole?.find(({ uploadRefused }) => uploadRefused) ?? whole?.at(-1);
  if (dropOf(source, files, turn))
    return unknownAt('sent', 'unknown/no-receipt', 'The gateway dropped a file of this reply, and its name does not tell which.');
  if (receipt && (sends.find(isOwn)?.kind !== 'voice' || provesVoiceNote(receipt, sends)))
    return fileReceiptStage(receipt, files.length);
  return awaitSend(
    turn,
    false,
    `Nothing shows whether the gateway sent this file to ${channelTitle(turn.record.channel?.name ?? '')}.`,
  );
}

/** The channels whose rules are known report every send, so there a reply with no receipt was left out. */
function leftOutAfterCall(stage: Stage, turn: ObservedTurn): Stage {
  const [{ receipts, pluginAnswer }, call] = [sendLogOf(turn), sentCalls(turn).at(-1)];
  const [last, logEnd] = [receipts.at(-1), turn.log().receipts.newestLogged];
  const isLast = call && last?.messageId === digestOf(messageIdOf(call) ?? '');
  const lookedAt = pluginAnswer ?? (last?.isLogged && logEnd && logEnd.time > last.time + LONGEST_SEND ? logEnd : undefined);
  if (stage.status !== 'unknown' || !isLast || !lookedAt || !channelReplyOf(turn).rules) return stage;
  const what = 'The gateway did not send the words that the model wrote after its call of the message tool.';
  return { ...stage, ...failedAt('sent', inferred('channel/not-sent', { what, events: [lookedAt.event] })) };
}

/** The words of a reply with a file and speech tags are sent twice, so its turn is not over at the first receipt. */
function awaitSecondCopy(turn: ObservedTurn): Stage | undefined {
  if (!channelReplyOf(turn).files.length || !hasSpeech(turn) || replyReceiptsOf(turn).count > 1) return undefined;
  const stage = awaitSend(turn, false, '');
  return stage.status === 'waiting' ? stage : undefined;
}

export function textStage(turn: ObservedTurn): Stage {
  const { repeats, sends, files } = channelReplyOf(turn);
  if (repeats) return callStage(repeats, turn);
  const refusal = refusalStage(({ text }) => text !== undefined, turn);
  const receipt = replyReceiptsOf(turn).whole?.at(-1);
  if (receipt) return awaitSecondCopy(turn) ?? receiptStage(receipt);
  if (refusal) return refusal;
  const ofCalls = new Set(callsOf(turn).flatMap((call) => messageIdOf(call) ?? []));
  const isOwn = ({ kind, words, id, time, isShared }: Quoted) =>
    kind === 'channel-sent' &&
    /sendMessage|^outbound/.test(words) &&
    !isShared &&
    !ofCalls.has(id ?? '') &&
    time >= (turn.record.modelTimes?.last ?? 0);
  // A caption goes with its file, so a line then speaks of some other text.
  const isCaption = sends.length ? sends.every(({ kind }) => kind !== 'text') : files.length > 0;
  const line = isCaption ? undefined : sendLogOf(turn).lines.find(isOwn);
  if (line) return seenAt('sent', 'The gateway logged the send.', line.event);
  const withoutPlugin =
    'The gateway’s log has no line for this send. It writes none for a caption, a streamed draft or most channels.';
  return leftOutAfterCall(awaitSend(turn, !files.length, withoutPlugin), turn);
}
