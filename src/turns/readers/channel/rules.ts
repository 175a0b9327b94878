import { channelRulesOf, channelTitle } from '../../../normalizer/channels/channel-rules.ts';
import { pathInWorkspace } from '../../../normalizer/channels/reply-path.ts';
import { plainAudioFault, plainAudioIn } from '../../../normalizer/channels/sends.ts';
import { embedTitleOf } from '../../../openclaw/embed-target.ts';
import { isOwnTool, resultMedia } from '../../../openclaw/tools.ts';
import { quote } from '../../../problems/problem.ts';
import { type Finding, inferred } from '../../receipts/finding.ts';
import type { Check, ObservedTurn } from '../../receipts/observed-turn.ts';
import { extended, failedAt, step } from '../../receipts/trail.ts';
import { identityOf } from '../../receipts/written.ts';
import type { Attachment, Embed, Tag, ToolCall } from '../../turn.ts';
import { type MessageCall, messageCalls, sentCalls } from './message-calls.ts';
import { repeatsCall } from './predict.ts';

const isImage = ({ findings }: Attachment) => findings.some(({ code }) => code === 'media/markdown-image');

/** A Markdown image of a local file sends nothing by itself, but it picks among the files that the gateway's own tools returned. */
function withPicks(attachments: Attachment[], tools: ToolCall[], { raw }: ObservedTurn): Attachment[] {
  const returned = tools.flatMap(({ name, result }) => (result && isOwnTool(name) ? resultMedia(result).read : []));
  const isReturned = ({ source }: Attachment) => returned.some((file) => identityOf(file.source) === identityOf(source));
  if (!attachments.some((attachment) => isImage(attachment) && isReturned(attachment))) return attachments;
  return attachments.map((attachment) => {
    if (!isReturned(attachment)) return attachment;
    const picked = [...attachment.trail.slice(0, 1), step('parsed', 'ok', 'It picks a file that a tool returned.')];
    if (isImage(attachment)) return { ...attachment, outcome: 'unknown', findings: [], trail: picked };
    if (attachment.span) return attachment;
    const what = `${quote(attachment.source)} is not among the pictures that the reply names.`;
    const finding = inferred('media/not-picked', { what, events: raw.events });
    return { ...extended(attachment, [failedAt('gateway', finding)]), outcome: 'rejected' };
  });
}

function withRepeat(attachment: Attachment, calls: MessageCall[], { raw }: ObservedTurn): Attachment {
  const isSame = (source: string) => pathInWorkspace(source) === pathInWorkspace(attachment.source);
  const isInAnswer = attachment.span && attachment.span.start >= raw.answerStart && attachment.outcome !== 'rejected';
  if (!isInAnswer || !sentCalls(calls).some(({ sources }) => sources.some(isSame))) return attachment;
  const what = `The message tool sent ${quote(attachment.source)}, and the reply names it again.`;
  const finding = inferred('channel/sent-twice', { what, effect: 'The reader gets it twice.', events: raw.events });
  return { ...attachment, findings: [...attachment.findings, { ...finding, span: attachment.span }] };
}

/** The gateway takes most tags off before the text is stored, so these cannot be told from the text alone. */
function idleFindings({ name }: Tag, sources: string[], { record, raw }: ObservedTurn): Finding[] {
  const { events } = raw;
  const rules = channelRulesOf(record.channel?.name);
  const [plain] = rules && name === 'audio_as_voice' ? plainAudioIn(sources, rules) : [];
  if (rules && plain) return [inferred('tag/voice-unsupported', { ...plainAudioFault(plain, rules), events })];
  if (name !== 'tts' || !sources.length) return [];
  const effect = 'No speech is made, and the reader may get the tag as text.';
  return [inferred('tag/speech-dropped', { what: 'The reply has a speech tag and a file.', effect, events })];
}

function unshown(embed: Embed, channel: string): Embed {
  if (embed.outcome === 'failed') return embed;
  const finding = inferred('embed/wrong-surface', {
    what: `${quote(embedTitleOf(embed.preview) ?? 'A widget')} is in a reply for ${channelTitle(channel)}.`,
    effect: 'The reader does not get it.',
    events: [],
  });
  return { ...extended(embed, [failedAt('sent', finding)]), outcome: 'failed' };
}

/** What a channel does otherwise than the page, as far as that follows from the turn itself. */
export const channelRules: Check = {
  name: 'The rules of the channel',
  only: 'channel',
  run(turn, results) {
    const calls = messageCalls(results.tools, turn);
    const picked = withPicks(results.attachments, results.tools, turn);
    const sources = picked.flatMap(({ span, outcome, source }) => (span && outcome !== 'rejected' ? source : []));
    const attachments = repeatsCall(sources, results.tags, calls, turn)
      ? picked
      : picked.map((each) => withRepeat(each, calls, turn));
    const tags = results.tags.map((tag) =>
      tag.metadataOnly ? { ...tag, findings: [...tag.findings, ...idleFindings(tag, sources, turn)] } : tag,
    );
    return { attachments, tags, embeds: results.embeds.map((embed) => unshown(embed, turn.record.channel?.name ?? '')) };
  },
};
