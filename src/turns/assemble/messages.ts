import type { Fact } from '../../openclaw/facts.ts';
import type { StoredMessage } from '../../openclaw/messages.ts';
import { joinLooseRuns, runThatSaid } from './by-words.ts';
import { type Filing, isHeardSinceGap } from './filing.ts';
import { adopt } from './handover.ts';
import { adoptStartedRun, awaitsRun, placePrompt } from './prompts.ts';
import type { Form, TurnRecord } from './record.ts';
import { placeMessage } from './rows.ts';
import type { Session } from './session.ts';

function newTurn({ runId, key, time }: StoredMessage, session: Session, filing: Filing): TurnRecord {
  const turn = filing.turn(runId ?? `${session.key} ${key}`, session, time);
  if (runId) {
    turn.runId = runId;
    filing.index.byRun.set(runId, turn);
  }
  return turn;
}

/** The turn of a message that follows one of `previous` in the transcript, if that is known. */
function turnAfter(previous: TurnRecord | undefined, message: StoredMessage, session: Session, filing: Filing) {
  const { runId, key, startsTurn } = message;
  if (runId === undefined) return (startsTurn ? undefined : previous) ?? session.turnOf(key);
  if (previous?.runId === runId) return previous;
  const answering = filing.index.byRun.get(runId);
  const namesNoRun = previous !== undefined && previous.runId === undefined && answering?.prompt === undefined;
  if (previous && !startsTurn && (namesNoRun || (awaitsRun(previous) && answering?.prompt === undefined))) {
    adopt(previous, runId, filing);
    return previous;
  }
  return session.turnOf(key) ?? answering;
}

/** Files a message other than a prompt, and returns the turn that the next one follows. */
export function placeAfter(
  previous: TurnRecord | undefined,
  message: StoredMessage,
  form: Form,
  session: Session,
  filing: Filing,
): TurnRecord | undefined {
  if (message.kind === 'boundary') return undefined;
  const known = turnAfter(previous, message, session, filing);
  if (!known && message.kind !== 'reply') return previous;
  const turn = known ?? newTurn(message, session, filing);
  placeMessage(turn, message, form, filing);
  return turn;
}

/** Older releases do not name the run of a pushed message, and can store a reply after its run has ended. */
function likelyTurn(message: StoredMessage, activeRun: string | undefined, session: Session, filing: Filing) {
  const active = filing.index.byRun.get(activeRun ?? '');
  if (activeRun && message.author !== 'mirror') return active ?? session.unclaimed;
  const heard = session.live.filter((turn) => isHeardSinceGap(turn, filing));
  const newest = heard.findLast(({ state }) => state === 'running') ?? heard.at(-1) ?? runThatSaid(message, session);
  // The gateway's own record of a stopped reply can come before the model's.
  const isItsEnd = message.ended === 'aborted' && newest?.state === 'aborted';
  const isAnswered = newest?.state !== 'running' && newest?.hasAnswer && !isItsEnd;
  return session.unclaimed ?? (isAnswered && message.author === 'model' ? undefined : newest);
}

/** A message that came by itself, with no word of what stands before it. */
export function fileMessage({ message, form, runId }: Fact & { kind: 'message' }, session: Session, filing: Filing): void {
  if (message.kind === 'prompt') {
    const turn = placePrompt(message, session, { isNewest: true }, filing);
    adoptStartedRun(turn, session, filing);
    if (!turn.runId) session.unclaimed = turn;
    session.strays = [];
    return;
  }
  const known = session.turnOf(message.key);
  if (!known && form === 'full' && !filing.index.byRun.has(message.runId ?? '')) return;
  const previous = known ?? (message.runId ? undefined : likelyTurn(message, runId, session, filing));
  const turn = placeAfter(previous, message, form, session, filing);
  joinLooseRuns([message], session, filing);
  if (!turn || turn.runId || known) return;
  session.unclaimed = turn;
  if (turn.prompt === undefined) session.strays.push(message);
}
