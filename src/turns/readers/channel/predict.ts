import type { ChannelRules, Outgoing } from '../../../normalizer/channels/channel-rules.ts';
import { asReply } from '../../../normalizer/channels/reply-path.ts';
import { CURRENT_MESSAGE } from '../../../normalizer/channels/sends.ts';
import { fileName } from '../../../normalizer/media/file-name.ts';
import { withoutSpeech } from '../../../normalizer/tags/speech.ts';
import type { Send, TagDirective } from '../../../normalizer/types.ts';
import { codeFor } from '../../../openclaw/file-codes.ts';
import { droppedFileLine } from '../../../openclaw/file-limits.ts';
import type { FileOutput } from '../../outputs/file/file.ts';
import { causeOfRefusal } from '../../outputs/file/refusal.ts';
import { tagsOf } from '../../outputs/tag/find.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { answerOf, hasSpeech } from './answer.ts';
import { dropOf } from './reply-receipts.ts';

/** The reply as the gateway hands it on: with the tags that it had taken off, and a line for each file that it dropped. */
function outgoingOf(text: string, files: FileOutput[], rules: ChannelRules, turn: ObservedTurn): Outgoing {
  const { record } = turn;
  const causeOfDrop = ({ source }: FileOutput) => {
    const [drop, line] = [dropOf(source, files, turn), turn.log().aboutFile(source, record)];
    if (typeof drop === 'object') return codeFor(drop.code);
    return line && causeOfRefusal(source, undefined, undefined, line.words).code;
  };
  const dropped = files.filter(causeOfDrop);
  const lines = dropped.map((file) => droppedFileLine(fileName(file.source), causeOfDrop(file), turn.release));
  const acting = tagsOf(turn).flatMap(({ accepted, directive }) => (accepted ? directive : []));
  const has = (name: TagDirective['name']) => acting.some((tag) => tag.name === name);
  const named = acting.findLast(({ id }) => id)?.id;
  const current = has('reply_to_current') ? (record.channel?.messageId ?? CURRENT_MESSAGE) : undefined;
  return asReply({
    text: [text, ...new Set(lines)].filter(Boolean).join('\n'),
    sources: files.filter((file) => !dropped.includes(file)).map(({ source }) => source),
    audioAsVoice: has('audio_as_voice'),
    replyTo: named ? rules.messageIdOf(named) : current,
  });
}

/** `files` are the reply's own. */
export function sendsOfReply(files: FileOutput[], rules: ChannelRules, turn: ObservedTurn): Send[] {
  const text = answerOf(turn);
  const outgoing = outgoingOf(text, files, rules, turn);
  const spoken = { ...outgoingOf(withoutSpeech(text, turn.release.rules).trim(), files, rules, turn), sources: [] };
  if (!outgoing.sources.length) return rules.sendsOf(spoken);
  // A reply with a file leaves before its speech tags are taken off, and its text then again.
  return [...rules.sendsOf(outgoing), ...(hasSpeech(turn) ? rules.sendsOf(spoken) : [])];
}
