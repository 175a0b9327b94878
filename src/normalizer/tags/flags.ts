import { quote } from '../../problems/problem.ts';
import type { ChannelRules } from '../channels/channel-rules.ts';
import { mayBeAudio } from '../media/file-name.ts';
import type { Report } from '../report.ts';
import type { Normalized, TagDirective } from '../types.ts';
import { targetFaults } from './reply-target.ts';

export type Flags = Pick<Normalized, 'replyToId' | 'replyToCurrent' | 'audioAsVoice'>;

const actingTags = (report: Report) =>
  report.directives.filter((directive): directive is TagDirective => directive.kind === 'tag' && directive.accepted);

export function flagsOf(report: Report): Flags {
  const tags = actingTags(report);
  return {
    replyToId: tags.findLast(({ id }) => id)?.id ?? null,
    replyToCurrent: tags.some(({ name }) => name === 'reply_to_current' || name === 'react_to_current'),
    audioAsVoice: tags.some(({ name }) => name === 'audio_as_voice'),
  };
}

/** Records flags that arrive as fields, with no tag in the text. */
export function addFlagFields(report: Report, flags: Partial<Flags>): void {
  const add = (tag: Pick<TagDirective, 'name' | 'id'>) => report.add(undefined, { kind: 'tag', accepted: true, ...tag });
  if (flags.replyToId) add({ name: 'reply_to', id: flags.replyToId });
  if (flags.replyToCurrent) add({ name: 'reply_to_current' });
  if (flags.audioAsVoice) add({ name: 'audio_as_voice' });
}

/** Blames tags that are valid but come to nothing in this reply. */
export function reportIdleTags(report: Report, channel: ChannelRules | undefined): void {
  const tags = actingTags(report);
  const winning = tags.findLast(({ id }) => id);
  const winner = winning?.id;
  if (winning) for (const fault of targetFaults(winning, channel)) report.blame(winning, fault);
  const hasAudio = report.directives.some((directive) => directive.kind === 'media' && mayBeAudio(directive.source));
  for (const tag of tags) {
    if (tag.name === 'audio_as_voice') {
      if (hasAudio) continue;
      const what = '[[audio_as_voice]] is set, but the reply has no audio attachment.';
      report.blame(tag, { code: 'tag/voice-without-audio', what, effect: 'No voice note is sent.' });
    } else if (winner && tag.name.startsWith('reply_to') && tag.id !== winner && tag.span) {
      report.blame(tag, {
        code: 'tag/overridden',
        what: `${tag.id ? `The target ${quote(tag.id)}` : '[[reply_to_current]]'} loses to ${quote(winner)}.`,
        effect: 'The tag is removed and does nothing.',
        fix: { ...tag.span, text: '' },
      });
    }
  }
}
