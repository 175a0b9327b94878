import { oncePer } from '../../../general/memoized.ts';
import { channelRulesOf } from '../../../normalizer/channels/channel-rules.ts';
import { plainAudioFault, plainAudioIn } from '../../../normalizer/channels/sends.ts';
import { targetFaults } from '../../../normalizer/tags/reply-target.ts';
import type { TagDirective } from '../../../normalizer/types.ts';
import { partsOf } from '../../parts.ts';
import type { Finding } from '../../receipts/finding.ts';
import { inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { isStopped } from '../../receipts/predictions.ts';
import type { Written } from '../../receipts/written.ts';
import { ofKind } from '../../receipts/written.ts';
import { filesOf } from '../file/find.ts';

export type TagOutput = Written<TagDirective> & { name: string };

export function tagOutputOf(written: Written<TagDirective>): TagOutput {
  const { name, id } = written.directive;
  return { ...written, name: `[[${name}${id === undefined ? '' : `:${id}`}]]` };
}

/** The gateway takes most tags off before the text is stored, so the parser could not say these of them. */
function predictionsFor({ name, id }: TagDirective, turn: ObservedTurn): Finding[] {
  const rules = channelRulesOf(turn.record.channel?.name);
  const sources =
    turn.reader === 'channel' ? filesOf(turn).flatMap((file) => (file.span && !isStopped(file) ? file.source : [])) : [];
  const [plain] = rules && name === 'audio_as_voice' ? plainAudioIn(sources, rules) : [];
  const speechDropped = {
    code: 'tag/speech-dropped',
    what: 'The reply has a speech tag and a file.',
    effect: 'No speech is made, and the reader may get the tag as text.',
  } as const;
  const faults = [
    ...targetFaults({ id }, rules),
    ...(rules && plain ? [plainAudioFault(plain, rules)] : []),
    ...(name === 'tts' && sources.length ? [speechDropped] : []),
  ];
  return faults.map(({ code, what, effect }) => inferred(code, { what, effect, events: turn.raw.events }));
}

/** The tags in the text, and those that survive only beside the stored message. */
export const tagsOf = oncePer((turn: ObservedTurn): TagOutput[] => {
  const tags: TagOutput[] = [];
  for (const tag of ofKind(partsOf(turn), 'tag').map(tagOutputOf)) {
    if (tag.origin === 'reply') tags.push(tag);
    else if (!tags.some(({ name, accepted }) => name === tag.name && accepted))
      tags.push({ ...tag, predictions: predictionsFor(tag.directive, turn) });
  }
  return tags;
});
