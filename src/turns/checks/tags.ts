import { mayBeAudio } from '../../normalizer/media/file-name.ts';
import { slice } from '../../normalizer/scan.ts';
import { quote } from '../../problems/problem.ts';
import { latest } from '../assemble/record.ts';
import type { Case } from './case.ts';
import { type Attachment, inferred, observed, type Tag } from './model.ts';

/** The tags in the text, and those that survive only in `openclawDelivery`. */
export function traceTags(written: Tag[], attachments: Attachment[], { turn, rules, raw, recent }: Case): Tag[] {
  const copies = [...turn.rows.values()].flatMap((row) => [row.pushed, latest(row)]).filter((copy) => copy !== undefined);
  const tags = written.map((tag): Tag => {
    const findings = tag.findings.filter(({ code }) => code !== 'tag/voice-without-audio');
    const text = tag.span && slice(raw.text, tag.span);
    const leaked =
      rules.storesTags && tag.accepted && text ? [...copies, turn.final].find((copy) => copy?.text.includes(text)) : undefined;
    if (leaked && text)
      findings.push(
        observed('tag/leaked', `${quote(text)} is valid, but is still in the completed message.`, 'The page prints it.', [
          leaked.event,
        ]),
      );
    return { ...tag, findings };
  });
  const add = (name: Tag['name'], id?: string) => {
    if (!tags.some((tag) => tag.name === name && tag.id === id && tag.accepted))
      tags.push({ name, id, accepted: true, metadataOnly: true, findings: [] });
  };
  for (const { delivery } of copies) {
    if (delivery?.replyToCurrent) add('reply_to_current');
    // The gateway points a reply at its own run when it rewrites it, with no tag from the model.
    if (delivery?.replyToId && delivery.replyToId !== turn.runId) add('reply_to', delivery.replyToId);
    if (delivery?.audioAsVoice) add('audio_as_voice');
  }

  const voice = tags.find(({ name, accepted }) => name === 'audio_as_voice' && accepted);
  const mayStillArrive = turn.state !== 'done' || (recent && !raw.hasAllLines);
  if (voice && !mayStillArrive && !attachments.some(({ source }) => mayBeAudio(source))) {
    const what = '[[audio_as_voice]] is set, but the turn has no audio attachment.';
    voice.findings.push({ ...inferred('tag/voice-without-audio', what, 'No voice note is sent.', raw.events), span: voice.span });
  }
  return tags;
}
