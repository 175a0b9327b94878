import { promptKey } from '../../events/prompt-key.ts';
import type { StoredMessage } from '../../openclaw/messages.ts';
import { CLOCK_SKEW } from './coverage.ts';
import { type Filing, isSeenSinceGap } from './filing.ts';
import { adopt, nameRun, steer } from './handover.ts';
import type { ReadonlyRecord, TurnRecord } from './record.ts';
import type { Session } from './session.ts';

/** How many of the newest live turns a message that names no run is compared with. */
export const REACH = 20;

export const isStoredAfter = ({ time = 0 }: StoredMessage, { run: { endedAt = Infinity } }: ReadonlyRecord): boolean =>
  time > endedAt + CLOCK_SKEW;

export function setPrompt(turn: TurnRecord, prompt: string, session: Session): void {
  if (turn.prompt !== undefined) return;
  turn.prompt = prompt;
  const key = promptKey(prompt);
  const same = session.byPrompt.get(key);
  if (same) same.push(turn);
  else session.byPrompt.set(key, [turn]);
}

/** A run that a gap, during or after it, has parted from its prompt and its stored reply. */
export const isLoose = (turn: TurnRecord, filing: Filing): boolean =>
  (filing.coverage.gapsOf(turn).length > 0 || !isSeenSinceGap(turn, filing)) && turn.prompt === undefined && !turn.rows.size;

/** A run that has spoken across a gap is placed by its words instead. A send that was closed without a run is not listed. */
const mayTakeNewestPrompt = (turn: TurnRecord, filing: Filing) =>
  turn.isListed && isSeenSinceGap(turn, filing) && !(isLoose(turn, filing) && turn.hasText);

/** The live turn that a prompt started, where the oldest releases do not name the run. */
function startedBy(message: StoredMessage, session: Session, isNewest: boolean, filing: Filing): TurnRecord | undefined {
  const text = message.texts.join('\n').trim();
  const fits = (turn: TurnRecord) => {
    if (turn.promptId || isStoredAfter(message, turn)) return false;
    if (turn.prompt === undefined) return isNewest && turn === session.live.at(-1) && mayTakeNewestPrompt(turn, filing);
    return (
      filing.guessesRuns &&
      text.endsWith(turn.prompt.trim()) &&
      (isNewest || Math.abs((message.time ?? 0) - turn.time) < CLOCK_SKEW)
    );
  };
  return session.live.slice(-REACH).findLast(fits);
}

/** The oldest releases answer a queued prompt under a new id, and store the prompt only after that run. */
function queuedFor(started: TurnRecord, message: StoredMessage, session: Session, filing: Filing): TurnRecord | undefined {
  if (!filing.guessesRuns || started.prompt !== undefined || !started.run.id) return undefined;
  const text = message.texts.join('\n').trim();
  const isIt = (turn: TurnRecord) =>
    turn.sentHere && awaitsRun(turn) && !turn.promptId && text.endsWith(turn.prompt?.trim() ?? '');
  const queued = session.live.slice(-REACH).findLast(isIt);
  if (queued) adopt(queued, started.run.id, filing);
  return queued;
}

interface Surroundings {
  /** No later prompt is known. */
  isNewest: boolean;
  /** The turn that already holds the message after it. */
  next?: TurnRecord;
}

function turnOfPrompt(message: StoredMessage, session: Session, { isNewest, next }: Surroundings, filing: Filing): TurnRecord {
  const { key, runId, time } = message;
  const known = session.turnOf(key);
  if (known) return known;
  if (runId === undefined) {
    const replying = next?.promptId ? undefined : next;
    const started = replying?.run.id ? replying : (startedBy(message, session, isNewest, filing) ?? replying);
    if (!started) return filing.turn(`${session.key} ${key}`, session, time);
    return queuedFor(started, message, session, filing) ?? started;
  }
  const answering = filing.index.answering(runId);
  // A run can be met before its prompt, and under a message's id.
  const turn = answering && !answering.promptId ? answering : filing.turn(runId, session, time);
  if (!answering) nameRun(turn, runId, filing);
  else if (!answering.run.turns.includes(turn)) {
    // An older page of history brings a run's first prompt after one that steered it.
    turn.run = answering.run;
    turn.run.shares.unshift({ turn, from: -1 });
  }
  return turn;
}

/** Files a stored prompt, and returns its turn. */
export function placePrompt(message: StoredMessage, session: Session, around: Surroundings, filing: Filing): TurnRecord {
  const turn = turnOfPrompt(message, session, around, filing);
  if (!session.turnOf(message.key)) {
    session.assign(message.key, turn, filing.event);
    setPrompt(turn, message.texts.join('\n'), session);
    turn.promptedAt ??= message.time;
    turn.promptedBy ??= message.channel;
    turn.promptId ??= message.id;
    turn.promptKey ??= message.key;
    filing.changed(turn);
  }
  if (message.steers) steer(turn, message.steers, session.messages.get(message.key)?.firstSeen ?? filing.event, filing);
  return turn;
}

/** Whether nothing has answered a prompt yet, so that a run with another id may. */
export const awaitsRun = (turn: ReadonlyRecord): boolean =>
  turn.prompt !== undefined &&
  !turn.run.executed &&
  !turn.sharesRun &&
  !turn.hasText &&
  turn.state !== 'failed' &&
  turn.state !== 'aborted';

/** A queued prompt is stored only once the run that answers it has begun. */
export function adoptStartedRun(turn: TurnRecord, session: Session, filing: Filing): void {
  const started = session.live.at(-1);
  if (!started?.run.id || started.prompt !== undefined || started.state !== 'running' || started.hasText) return;
  if (turn.state === 'done' && awaitsRun(turn)) adopt(turn, started.run.id, filing);
}
