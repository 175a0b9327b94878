import { digestOf } from '../../../general/digest.ts';
import { oncePer } from '../../../general/memoized.ts';
import { fileName } from '../../../normalizer/media/file-name.ts';
import { withoutControlTokens } from '../../../normalizer/silence.ts';
import { withoutSpeech } from '../../../normalizer/tags/speech.ts';
import { measure, nameDigest } from '../../../openclaw/receipts.ts';
import type { SeenReceipt } from '../../assemble/send-receipts.ts';
import { callsOf } from '../../calls/calls.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { answerOf } from './answer.ts';
import { messageIdOf } from './message-calls.ts';
import { sendLogOf } from './send-log.ts';

export interface ReplyReceipts {
  /** The receipts of the sends that together hold the whole reply. */
  whole?: SeenReceipt[];
  failed?: SeenReceipt;
  /** How many sends there were, whatever their outcome. */
  count: number;
}

/** Block streaming sends a reply in several pieces. */
function piecesWith(letters: number, receipts: SeenReceipt[]): SeenReceipt[] | undefined {
  for (let from = 0; from < receipts.length; from++) {
    let sum = 0;
    for (const [to, receipt] of [...receipts.entries()].slice(from)) {
      sum += receipt.letters ?? Number.NaN;
      if (sum === letters) return receipts.slice(from, to + 1);
    }
  }
  return undefined;
}

/** The receipts of the reply itself: those of its run and its channel, from the time when the model began its answer. */
export const replyReceiptsOf = oncePer((turn: ObservedTurn): ReplyReceipts => {
  const { record, release } = turn;
  const { turns } = record.run;
  const [from, until] = [record, turns[turns.findIndex(({ id }) => id === record.id) + 1]].map(
    (each) => each?.modelTimes?.last ?? Infinity,
  );
  const ofCalls = new Set(callsOf(turn).map((call) => digestOf(messageIdOf(call) ?? '')));
  const own = sendLogOf(turn).receipts.filter(
    ({ channel, time, messageId = '' }) =>
      channel === record.channel?.name && time >= (from ?? 0) && time < (until ?? 0) && !ofCalls.has(messageId),
  );
  const text = withoutControlTokens(answerOf(turn));
  const sent = own.filter(({ success }) => success);
  const whole = [text, withoutSpeech(text, release.rules)].map((each) => piecesWith(measure(each).letters, sent)).find(Boolean);
  // Files can follow the words in a send of their own.
  const ofFiles = whole ? sent.filter((receipt) => !receipt.letters && !whole.includes(receipt)) : [];
  const isMadeUpFor = ({ letters, time }: SeenReceipt) => whole?.some((later) => later.letters === letters && later.time > time);
  const failed = own.find((receipt) => !receipt.success && !isMadeUpFor(receipt));
  return { whole: whole && [...whole, ...ofFiles], failed, count: own.length };
});

export interface Drop {
  code?: string;
  event: number;
}

/** Whether the gateway put a warning in place of a file. `unclear`: it dropped one that may be this one. */
export function dropOf(source: string, files: { source: string }[], turn: ObservedTurn): Drop | 'unclear' | undefined {
  const sources = files.map((file) => file.source);
  const { whole = [], failed } = replyReceiptsOf(turn);
  const drops = [...whole, ...(failed ? [failed] : [])].flatMap(({ dropped = [], event }) =>
    dropped.map((drop) => ({ ...drop, event })),
  );
  // The model can quote such a warning itself.
  for (const quoted of measure(answerOf(turn)).dropped) {
    const index = drops.findIndex(({ name }) => name === quoted.name);
    if (index >= 0) drops.splice(index, 1);
  }
  const digestOfFile = (each: string) => nameDigest(fileName(each));
  const named = drops.filter(({ name }) => name === digestOfFile(source));
  if (named.length)
    return named.length >= sources.filter((each) => digestOfFile(each) === digestOfFile(source)).length ? named[0] : 'unclear';
  const [stray] = drops.filter(({ name }) => !sources.some((each) => digestOfFile(each) === name));
  return stray && (sources.length === 1 ? stray : 'unclear');
}
