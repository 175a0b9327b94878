import type { ChannelRules } from '../../../normalizer/channels/channel-rules.ts';
import { channelRulesOf, channelTitle } from '../../../normalizer/channels/channel-rules.ts';
import { adviceForSendError } from '../../../normalizer/channels/send-errors.ts';
import type { Send } from '../../../normalizer/types.ts';
import { RESENT_AS_DOCUMENT, refusedKindIn, telegramWordsIn } from '../../../openclaw/telegram.ts';
import type { Quoted } from '../../assemble/gateway-log.ts';
import { callsOf } from '../../calls/calls.ts';
import { type Finding, inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { replyReceiptsOf } from './reply-receipts.ts';
import { sendLogOf } from './send-log.ts';

export interface Refusal {
  finding: Finding;
  /** The message that was refused, if only one fits. */
  send?: Send;
}

/** The log's line about a failure of the reply itself. */
function lineOfReply(turn: ObservedTurn): Quoted | undefined {
  const { lines } = sendLogOf(turn);
  const answerBegan = turn.record.modelTimes?.last ?? 0;
  const wasSentAnotherWay = ({ time, words }: Quoted) =>
    RESENT_AS_DOCUMENT.test(words) || lines.some((later) => later.kind === 'channel-degraded' && later.time >= time);
  const failedCalls = lines.filter((line) => line.kind === 'channel-call-failed' && !wasSentAnotherWay(line));
  // The message tool's own result tells of its failures.
  const ofTool = callsOf(turn).filter(({ message, failed }) => message && failed).length;
  return (
    lines.find(({ kind }) => kind === 'channel-reply-failed') ??
    failedCalls.slice(ofTool).find(({ time }) => !ofTool || time >= answerBegan)
  );
}

const hasKind = (sends: Send[], wanted: Send['kind']) => sends.some(({ kind }) => kind === wanted);

/** A voice note that the reader forbids is replaced by a text, which is all that the log tells of by default. */
function droppedVoice(lines: Quoted[], sends: Send[], rules: ChannelRules): Refusal | undefined {
  const send = sends.find(({ kind }) => kind === 'voice');
  const forbidden = lines.find(({ kind }) => kind === 'channel-voice-forbidden');
  const logLine = forbidden ?? (hasKind(sends, 'text') ? undefined : lines.find(({ kind }) => kind === 'channel-text-sent'));
  if (!send || !logLine) return undefined;
  const finding = (forbidden && !logLine.isShared ? observed : inferred)('channel/refused', {
    what: `${rules.title} refused the voice note, as it does where the reader forbids them.`,
    effect: 'A text was sent in its place.',
    advice: rules.adviceFor('VOICE_MESSAGES_FORBIDDEN'),
    events: [],
    logLine,
  });
  return { finding, send };
}

/** The channel's refusal of a reply, if a receipt or the log tells of one. A receipt of success overrules the log. */
export function refusalOf(sends: Send[], name: string, turn: ObservedTurn): Refusal | undefined {
  const { whole, failed } = replyReceiptsOf(turn);
  const [rules, title] = [channelRulesOf(name), channelTitle(name)];
  const line = whole || failed ? undefined : lineOfReply(turn);
  const error = failed ? (failed.error ?? 'no reason given') : line?.words;
  if (error === undefined) return rules && droppedVoice(sendLogOf(turn).lines, sends, rules);

  const [kind, words] = [refusedKindIn(error), telegramWordsIn(error)];
  // The gateway sends a photo that is refused again as a document.
  const isPhotoAgain = kind === 'document' && !hasKind(sends, kind) && hasKind(sends, 'photo');
  const fitting = sends.filter((send) => send.kind === (isPhotoAgain ? 'photo' : kind));
  const refused = isPhotoAgain ? 'photo, also when it was sent as a document' : kind === 'voice' ? 'voice note' : kind;
  const finding = (line?.isShared ? inferred : observed)('channel/refused', {
    what: kind ? `${title} refused the ${refused}.` : `The gateway could not send the reply to ${title}.`,
    effect: failed && `The error was “${words}”.`,
    advice: adviceForSendError(words, rules, kind),
    events: [failed?.event],
    logLine: line && { ...line, words },
  });
  return { finding, send: fitting.length === 1 ? fitting[0] : undefined };
}
