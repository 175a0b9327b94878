import type { StoredMessage } from '../../openclaw/messages.ts';
import type { Filing } from './filing.ts';
import { adopt } from './handover.ts';
import { isLoose, isStoredAfter, REACH } from './prompts.ts';
import type { TurnRecord } from './record.ts';
import { placeMessage } from './rows.ts';
import type { Session } from './session.ts';

// In a release whose stored answers name no run, only their words can tell whose they are once a gap has broken the order.

const liveText = ({ run: { final, stream } }: TurnRecord) => (final?.text || stream.text).trim();

/** The live copy may be unfinished, and lacks the stored one's MEDIA: lines, so only the first line is compared. */
function wasSaidBy(answer: StoredMessage, turn: TurnRecord): boolean {
  const [opening] = liveText(turn).split('\n', 1);
  if (!opening || answer.kind !== 'reply' || answer.runId !== undefined || isStoredAfter(answer, turn)) return false;
  return answer.texts.join('\n').trim().startsWith(opening);
}

/** The run that said these words, and has had no answer stored yet. */
export const runThatSaid = (answer: StoredMessage, session: Session): TurnRecord | undefined =>
  session.live.slice(-REACH).findLast((turn) => !turn.hasAnswer && wasSaidBy(answer, turn));

/** A run that ends takes the messages that were pushed before its next event, if it said the words of one. */
export function takeStrays(turn: TurnRecord, session: Session, filing: Filing): void {
  const strays = session.strays.filter(({ key }) => session.turnOf(key) === session.unclaimed);
  if (session.unclaimed?.prompt !== undefined || !strays.some((message) => wasSaidBy(message, turn))) return;
  for (const message of strays) placeMessage(turn, message, 'pushed', filing);
  Object.assign(session, { strays: [], unclaimed: undefined });
}

/** Gives each loose run to the turn of the newest answer that has its words. */
export function joinLooseRuns(messages: StoredMessage[], session: Session, filing: Filing): void {
  if (!filing.guessesRuns) return;
  for (const loose of session.live.slice(-REACH).filter((turn) => isLoose(turn, filing))) {
    const turn = session.turnOf(messages.findLast((message) => wasSaidBy(message, loose))?.key);
    if (!turn || !loose.run.id || liveText(turn)) continue;
    adopt(turn, loose.run.id, filing);
    if (session.unclaimed === turn) session.unclaimed = undefined;
  }
}
