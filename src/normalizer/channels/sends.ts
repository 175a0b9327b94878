import type { Fields } from '../../general/fields.ts';
import { quote } from '../../problems/problem.ts';
import { fileName, isAudio } from '../media/file-name.ts';
import type { Outcome } from '../outcome.ts';
import { presentedOn } from '../presentation.ts';
import type { Report } from '../report.ts';
import type { Send } from '../types.ts';
import type { ChannelRules, Outgoing } from './channel-rules.ts';
import { asReply } from './reply-path.ts';

/** Stands for the message that is being answered, where its id is not known. */
export const CURRENT_MESSAGE = 'current';

/** The audio that a channel sends as a plain file, although the reply asks for a voice note. */
export function plainAudioIn(sources: string[], { voiceTypes }: ChannelRules): string[] {
  const isVoice = (source: string) => voiceTypes.some((type) => fileName(source).toLowerCase().endsWith(`.${type}`));
  return sources.filter((source) => isAudio(source) && !isVoice(source));
}

export const plainAudioFault = (source: string, { title, voiceTypes }: ChannelRules) =>
  ({
    code: 'tag/voice-unsupported',
    what: `${title} makes a voice note only of ${voiceTypes.join(', ')}.`,
    effect: `${quote(fileName(source))} is delivered as plain audio.`,
  }) as const;

export function reportPlainAudio({ attached }: Outcome, channel: ChannelRules, report: Report): void {
  const tag = report.directives.find((found) => found.kind === 'tag' && found.name === 'audio_as_voice' && found.accepted);
  const [plain] = plainAudioIn(
    attached.map(({ source }) => source),
    channel,
  );
  if (tag && plain) report.blame(tag, plainAudioFault(plain, channel));
}

function sendsOfCall(outgoing: Outgoing, args: Fields, channel: ChannelRules): Send[] {
  const { texts, buttons } = presentedOn(args, channel);
  const text = [outgoing.text, ...texts].filter(Boolean).join('\n\n');
  const sends = channel.sendsOf({ ...outgoing, text, asDocument: (args.forceDocument ?? args.asDocument) === true });
  // The name of the file of speech is not known beforehand.
  if (args.voiceText && !outgoing.sources.length) sends[0] = { files: [], ...sends[0], kind: 'voice' };
  const withButtons = sends.findLast(({ kind }) => kind === 'text') ?? sends[0];
  if (withButtons && buttons.length) withButtons.buttons = buttons;
  return sends;
}

/** `spoken` is the text without its speech tags. A reply with a file leaves before they are taken off, and its text then again. */
export function sendsOf(outcome: Outcome, spoken: string, channel: ChannelRules): Send[] {
  const { text, attached, audioAsVoice, replyToId, replyToCurrent } = outcome;
  const current = replyToCurrent ? CURRENT_MESSAGE : undefined;
  const replyTo = replyToId ? channel.messageIdOf(replyToId) : current;
  const sources = [...new Set(attached.map(({ source }) => source))];
  const outgoing = { text, sources, audioAsVoice, replyTo };
  if (outcome.byTool) return sendsOfCall(outgoing, outcome.byTool, channel);
  const withFiles = sources.length ? channel.sendsOf(asReply(outgoing)) : [];
  return sources.length && spoken === text
    ? withFiles
    : [...withFiles, ...channel.sendsOf(asReply({ text: spoken, sources: [], replyTo }))];
}
