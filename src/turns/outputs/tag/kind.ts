import { mayBeAudio } from '../../../normalizer/media/file-name.ts';
import { slice } from '../../../normalizer/scan.ts';
import { quote } from '../../../problems/problem.ts';
import { latest } from '../../assemble/record.ts';
import { channelReplyOf, fileStage, textStage } from '../../readers/channel/reply.ts';
import { rulesDiffer } from '../../readers/page/newer-release.ts';
import { drawnBubbles, unseen } from '../../readers/page/view.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { OutputKind, Trace } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { failedAt, seenAt, step } from '../../receipts/trail.ts';
import { ofKind } from '../../receipts/written.ts';
import { filesOf } from '../file/find.ts';
import type { TagOutput } from './find.ts';
import { tagsOf } from './find.ts';

/** Only text that still has its MEDIA: lines, or a settled message, shows that there is no audio. */
function voiceWithoutAudio({ directive, span }: TagOutput, turn: ObservedTurn): Stage | undefined {
  const { record, raw, recent } = turn;
  const isWhole = record.state === 'done' && (raw.hasAllLines || !recent);
  if (directive.name !== 'audio_as_voice' || !isWhole || filesOf(turn).some(({ source }) => mayBeAudio(source))) return undefined;
  const what = '[[audio_as_voice]] is set, but the turn has no audio attachment.';
  const finding = inferred('tag/voice-without-audio', {
    what,
    effect: 'No voice note is sent.',
    events: raw.events,
    absence: { of: 'frames' },
  });
  return failedAt('gateway', { ...finding, span });
}

/** The gateway should take a tag off before it stores the reply. */
function leaked({ span }: TagOutput, turn: ObservedTurn): Stage | undefined {
  const { raw, record, release } = turn;
  const text = span && release.wire.removesTags && slice(raw.text, span);
  const copies = [...[...record.rows.values()].flatMap((row) => [row.pushed, latest(row)]), record.final];
  const copy = text && copies.find((each) => each?.text.includes(text));
  if (!copy) return undefined;
  const what = `${quote(text)} is valid, but is still in the completed message.`;
  return turn.isUntested
    ? rulesDiffer(what, turn)
    : failedAt('gateway', observed('tag/leaked', { what, effect: 'The page prints it.', events: [copy.event] }));
}

/** A reply, voice or speech tag changes how its message is delivered, so that message's receipt is the tag's. */
const withMessage =
  (messageStage: (turn: ObservedTurn) => Stage) =>
  (tag: TagOutput, turn: ObservedTurn): Trace => {
    const isFollowed = /^(?:reply|audio|tts)/.test(tag.directive.name);
    const stage = leaked(tag, turn) ?? voiceWithoutAudio(tag, turn);
    return { stages: stage ? [stage] : isFollowed ? [messageStage(turn)] : [] };
  };

const onPage = withMessage((turn) =>
  drawnBubbles(turn).length ? seenAt('shown', 'The page drew its message.', turn.record.view?.key) : unseen(turn),
);

const onChannel = withMessage((turn) => {
  const [file] = channelReplyOf(turn).files;
  const stage = file ? fileStage(file, turn) : textStage(turn);
  return stage.status === 'failed' ? step('sent', 'failed', 'Its message was not sent.') : stage;
});

export const tagKind: OutputKind<TagOutput> = {
  name: 'tag',
  noun: 'tag',
  find: (parts, turn) => ({ outputs: tagsOf(turn), claims: ofKind(parts, 'tag') }),
  trace: { page: onPage, olderPage: onPage, channel: onChannel },
};
