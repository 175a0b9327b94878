import type { ChannelRules } from '../../../normalizer/channels/channel-rules.ts';
import type { Send } from '../../../normalizer/types.ts';
import { refusedKindIn, telegramWordsIn } from '../../../openclaw/telegram.ts';
import type { Quoted } from '../../assemble/gateway-log.ts';
import { callsOf } from '../../calls/calls.ts';
import { type Finding, inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { sendLogOf } from './send-log.ts';

export interface Refusal {
  finding: Finding;
  /** The message that was refused, if only one fits. */
  send?: Send;
}

/** The message tool's own result tells of its refusals, so as many lines as it has failures are not the reply's. */
function lineOfReply(turn: ObservedTurn) {
  const { failures } = sendLogOf(turn);
  const ofCalls = callsOf(turn).filter(({ message, failed }) => message && failed).length;
  return failures.find(({ kind }) => kind === 'channel-reply-failed') ?? failures[ofCalls];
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

/** The channel's refusal of a reply, if the log tells of one. */
export function refusalOf(sends: Send[], rules: ChannelRules, turn: ObservedTurn): Refusal | undefined {
  const line = lineOfReply(turn);
  if (!line) return droppedVoice(sendLogOf(turn).lines, sends, rules);
  const kind = refusedKindIn(line.words);
  const words = telegramWordsIn(line.words);
  const fitting = sends.filter((send) => send.kind === kind);
  const finding = (line.isShared ? inferred : observed)('channel/refused', {
    what: kind
      ? `${rules.title} refused the ${kind === 'voice' ? 'voice note' : kind}.`
      : `The gateway could not send the reply to ${rules.title}.`,
    advice: rules.adviceFor(words),
    events: [],
    logLine: { ...line, words },
  });
  return { finding, send: fitting.length === 1 ? fitting[0] : undefined };
}
