import type { ChannelRules, Outgoing } from '../../../normalizer/channels/channel-rules.ts';
import { asReply } from '../../../normalizer/channels/reply-path.ts';
import { CURRENT_MESSAGE } from '../../../normalizer/channels/sends.ts';
import { fileName } from '../../../normalizer/media/file-name.ts';
import { normalize } from '../../../normalizer/normalize.ts';
import { withoutSpeech } from '../../../normalizer/tags/speech.ts';
import type { Send } from '../../../normalizer/types.ts';
import { droppedFileLine } from '../../../openclaw/file-limits.ts';
import { wordsOf } from '../../outputs/text/compare.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { identityOf } from '../../receipts/written.ts';
import type { Attachment, Tag } from '../../turn.ts';
import { type MessageCall, sentCalls } from './message-calls.ts';

/** A shorter text is sent again. */
const SHORTEST_REPEAT = 10;

/** The reply's own words, without what was said before tool calls. Only the live reply still has its speech tags. */
function answerOf(tags: Tag[], { raw, record }: ObservedTurn): string {
  const live = tags.some(({ name }) => name === 'tts') && !raw.answerStart ? record.final?.text : undefined;
  return (live || raw.answerStart ? normalize(live || raw.text.slice(raw.answerStart), record.options) : raw.reading).text;
}

/** The gateway drops a reply that only says again what the message tool has sent. Its own record of that send is no reply either. */
export function repeatsCall(sources: string[], tags: Tag[], calls: MessageCall[], turn: ObservedTurn): boolean {
  const sent = sentCalls(calls);
  if (!sent.length) return false;
  if (turn.raw.isMirror) return true;
  const words = wordsOf(withoutSpeech(answerOf(tags, turn), turn.release.rules));
  const files = new Set(sent.flatMap((call) => call.sources.map(identityOf)));
  return (
    words.length >= SHORTEST_REPEAT &&
    sent.some(({ text }) => wordsOf(text) === words) &&
    sources.every((source) => files.has(identityOf(source)))
  );
}

/** The reply as the gateway hands it on: with the tags that it had taken off, and a line for each file that it dropped. */
function outgoingOf(text: string, files: Attachment[], tags: Tag[], rules: ChannelRules, { record }: ObservedTurn): Outgoing {
  const dropped = files.filter(({ outcome }) => outcome === 'rejected');
  const lines = dropped.map(({ source, findings }) => droppedFileLine(fileName(source), findings.at(-1)?.code));
  const acting = tags.filter(({ accepted }) => accepted);
  const has = (name: Tag['name']) => acting.some((tag) => tag.name === name);
  const named = acting.findLast(({ id }) => id)?.id;
  const current = has('reply_to_current') ? (record.channel?.messageId ?? CURRENT_MESSAGE) : undefined;
  return asReply({
    text: [text, ...lines].filter(Boolean).join('\n'),
    sources: files.filter((file) => !dropped.includes(file)).map(({ source }) => source),
    audioAsVoice: has('audio_as_voice'),
    replyTo: named ? rules.messageIdOf(named) : current,
  });
}

/** `files` are the reply's own, after the gateway's step. */
export function sendsOfReply(files: Attachment[], tags: Tag[], rules: ChannelRules, turn: ObservedTurn): Send[] {
  const text = answerOf(tags, turn);
  const outgoing = outgoingOf(text, files, tags, rules, turn);
  const spoken = { ...outgoingOf(withoutSpeech(text, turn.release.rules).trim(), files, tags, rules, turn), sources: [] };
  if (!outgoing.sources.length) return rules.sendsOf(spoken);
  // A reply with a file leaves before its speech tags are taken off, and its text then again.
  return [...rules.sendsOf(outgoing), ...(tags.some(({ name }) => name === 'tts') ? rules.sendsOf(spoken) : [])];
}
