import type { ChannelRules } from '../../../normalizer/channels/channel-rules.ts';
import type { Send } from '../../../normalizer/types.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { extended, reaches, type Stage, statusOf } from '../../receipts/trail.ts';
import type { Attachment, Tag } from '../../turn.ts';
import { fileStage } from './file-stage.ts';
import { sendsOfReply } from './predict.ts';
import { type SendLog, sendLogOf } from './send-log.ts';

/** What the gateway made of a reply on its way to the channel. */
export interface Passage {
  /** Each of the reply's files, and the same with the gateway's step. */
  handed: Map<Attachment, Attachment>;
  sends: Send[];
  log: SendLog;
}

export function concluded(attachment: Attachment, stages: Stage[]): Attachment {
  const traced = extended(attachment, stages);
  if (reaches(traced.trail, 'failed')) return { ...traced, outcome: 'rejected' };
  const isSent = statusOf(traced.trail, 'gateway') === 'ok' && statusOf(traced.trail, 'sent') === 'ok';
  return { ...traced, outcome: isSent ? 'delivered' : 'unknown', checkable: statusOf(traced.trail, 'gateway') === 'unknown' };
}

/** A file that was also named before a tool call is listed at that place. A tool's own files come last. */
function inAnswersOrder(files: Attachment[], { raw }: ObservedTurn): Attachment[] {
  const placeOf = ({ span, source }: Attachment) =>
    !span ? raw.text.length : span.start < raw.answerStart ? raw.text.indexOf(source, raw.answerStart) : span.start;
  return files.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Without `rules`, no message is predicted. */
export function passageOf(files: Attachment[], tags: Tag[], rules: ChannelRules | undefined, turn: ObservedTurn): Passage {
  const ordered = inAnswersOrder(files, turn);
  function judgedBy(log: SendLog): Passage {
    const handed = new Map(ordered.map((file) => [file, concluded(file, [fileStage(file, log, turn)])]));
    return { handed, sends: rules ? sendsOfReply([...handed.values()], tags, rules, turn) : [], log };
  }
  // A file leaves before the run ends. Text with no file left beside it goes afterwards, so its log has to be read for longer.
  const early = judgedBy(sendLogOf(turn, false));
  const hasTextAlone = early.sends.every(({ kind }) => kind === 'text') || tags.some(({ name }) => name === 'tts');
  return early.sends.length && hasTextAlone ? judgedBy(sendLogOf(turn, true)) : early;
}
