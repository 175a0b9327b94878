import { channelRulesOf } from '../../../normalizer/channels/channel-rules.ts';
import { mayBeAudio } from '../../../normalizer/media/file-name.ts';
import { slice } from '../../../normalizer/scan.ts';
import { targetFaults } from '../../../normalizer/tags/reply-target.ts';
import { quote } from '../../../problems/problem.ts';
import { type Copy, latest } from '../../assemble/record.ts';
import { type Finding, inferred, observed } from '../../receipts/finding.ts';
import type { Check, ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Attachment, Tag } from '../../turn.ts';

function leakOf({ span, accepted }: Tag, copies: Copy[], { raw, release, record }: ObservedTurn): Finding[] {
  const text = span && accepted && release.wire.removesTags ? slice(raw.text, span) : undefined;
  const leaked = text && [...copies, record.final].find((copy) => copy?.text.includes(text));
  if (!leaked) return [];
  const what = `${quote(text)} is valid, but is still in the completed message.`;
  return [observed('tag/leaked', { what, effect: 'The page prints it.', events: [leaked.event] })];
}

function recordedIn({ delivery }: Copy, runId: string | undefined): Pick<Tag, 'name' | 'id'>[] {
  const tags: Pick<Tag, 'name' | 'id'>[] = [];
  if (delivery?.replyToCurrent) tags.push({ name: 'reply_to_current' });
  // The gateway points a reply at its own run when it rewrites it, with no tag from the model.
  if (delivery?.replyToId && delivery.replyToId !== runId) tags.push({ name: 'reply_to', id: delivery.replyToId });
  if (delivery?.audioAsVoice) tags.push({ name: 'audio_as_voice' });
  if (delivery?.tts) tags.push({ name: 'tts' });
  return tags;
}

/** Only text that still has its MEDIA: lines, or a settled message, shows that there is no audio. */
function lacksAudio(attachments: Attachment[], { record, raw, recent }: ObservedTurn): boolean {
  return record.state === 'done' && (raw.hasAllLines || !recent) && !attachments.some(({ source }) => mayBeAudio(source));
}

/** The tags in the text, and those that survive only in `openclawDelivery`. */
export const tags: Check = {
  name: 'Tags',
  run(turn, results) {
    const { record, raw } = turn;
    const copies = [...record.rows.values()].flatMap((row) => [row.pushed, latest(row)]).filter((copy) => copy !== undefined);
    const all = results.tags.map((tag) => ({
      ...tag,
      findings: [...tag.findings.filter(({ code }) => code !== 'tag/voice-without-audio'), ...leakOf(tag, copies, turn)],
    }));
    for (const { name, id } of copies.flatMap((copy) => recordedIn(copy, record.run.id))) {
      if (all.some((tag) => tag.name === name && tag.id === id && tag.accepted)) continue;
      const faults = targetFaults({ id }, channelRulesOf(record.channel?.name));
      const findings = faults.map(({ code, what, effect }) => inferred(code, { what, effect, events: raw.events }));
      all.push({ name, id, accepted: true, metadataOnly: true, findings });
    }
    const voice = all.find(({ name, accepted }) => name === 'audio_as_voice' && accepted);
    if (voice && lacksAudio(results.attachments, turn)) {
      const what = '[[audio_as_voice]] is set, but the turn has no audio attachment.';
      const finding = inferred('tag/voice-without-audio', {
        what,
        effect: 'No voice note is sent.',
        events: raw.events,
        absence: { of: 'frames' },
      });
      voice.findings.push({ ...finding, span: voice.span });
    }
    return { tags: all };
  },
};
