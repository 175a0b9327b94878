import type { Send } from '../../../normalizer/types.ts';
import { latest } from '../../assemble/record.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Judged, Remarks } from '../../receipts/output.ts';
import type { Step } from '../../receipts/trail.ts';
import { failedAt, step } from '../../receipts/trail.ts';
import { sentCalls } from './message-calls.ts';
import { channelReplyOf } from './reply.ts';

/** What became of a reply that went to a channel, as a view of its outputs. */
export interface ChannelFate {
  name: string;
  outcome: 'sent' | 'refused' | 'unknown';
  /** The `sent` step that decides it. */
  step: Step;
}

/** The messages that a channel's reader should get. */
export interface Prediction {
  channel: string;
  sends: Send[];
}

export function channelViews(outputs: readonly Judged[], turn: ObservedTurn): { channel?: ChannelFate; prediction?: Prediction } {
  const name = turn.record.channel?.name;
  if (name === undefined) return {};
  const { rules, sends, refusal } = channelReplyOf(turn);
  const steps = outputs.flatMap(
    ({ trail, outcome }) => trail.findLast((at) => at.name === 'sent' || (outcome !== 'failed' && at.status !== 'ok')) ?? [],
  );
  const [worst = step('sent', 'unknown', 'The reply has nothing for the reader.')] = [
    ...(refusal ? [failedAt('sent', refusal.finding)] : []),
    ...['failed', 'waiting', 'unknown', 'ok'].flatMap((status) => steps.filter((at) => at.status === status)),
  ];
  const outcome = worst.status === 'failed' ? 'refused' : worst.status === 'ok' ? 'sent' : 'unknown';
  const ofCalls = sentCalls(turn).flatMap(({ message }) => message?.sends ?? []);
  return { channel: { name, outcome, step: worst }, prediction: rules && { channel: name, sends: [...ofCalls, ...sends] } };
}

export function channelRemarks(turn: ObservedTurn): Remarks {
  const { record, raw, reader } = turn;
  if (reader !== 'channel') return {};
  const findings = [channelReplyOf(turn).refusal?.finding];
  // The page is sent only the opening of a long reply, and the live copy lacks its MEDIA: lines.
  const messageId = [...record.rows.values()].find((row) => latest(row)?.cut && !row.full)?.id;
  if (raw.hasAllLines || !messageId) return { findings };
  return {
    findings,
    unknowns: [
      {
        code: 'unknown/run-end',
        message: 'The whole reply was not seen, so it may name files that are not listed. Ask for the stored text.',
      },
    ],
    inquiry: { at: 0, asks: [{ ask: 'stored-text', sessionKey: record.sessionKey, messageId }] },
  };
}
