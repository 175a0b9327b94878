import { Stream } from '../../events/stream.ts';
import type { Filing } from './filing.ts';
import type { TurnRecord } from './record.ts';

/** Gives a turn the state of the run that answers it from here on. Returns the turn that had the run so far. */
function takeRun(turn: TurnRecord, runId: string, { index }: Filing): TurnRecord | undefined {
  const previous = index.byRun.get(runId);
  turn.runId = runId;
  index.byRun.set(runId, turn);
  if (!previous || previous === turn) return undefined;
  const { state, endedAt, ending, endOfRun, live, gap, mayLackMessages, socket, lastHeard, unheardSince } = previous;
  Object.assign(turn, { state, endedAt, ending, endOfRun, gap, mayLackMessages, socket, lastHeard, unheardSince });
  turn.live ||= live;
  Object.assign(previous, { state: 'done', ending: undefined, endOfRun: undefined });
  return previous;
}

/** A prompt sent during a run ends that run's answer so far, and gets the rest of the run as its own. */
export function steer(turn: TurnRecord, runId: string, filing: Filing): void {
  if (turn.runId === runId) return;
  const current = filing.index.byRun.get(runId);
  turn.sharesRun = true;
  // An older page of history can bring a steering prompt after the ones that followed it.
  if (current?.sharesRun && current.id !== runId && !turn.live && current.time > turn.time) turn.runId = runId;
  else {
    const previous = takeRun(turn, runId, filing);
    if (previous) {
      turn.streamFrom = previous.stream.text.length;
      turn.stream = previous.stream.branch();
      Object.assign(previous, { sharesRun: true, endedAt: previous.endedAt ?? (previous.live ? filing.time : undefined) });
      filing.changed(previous);
    }
  }
  filing.changed(turn);
}

/** A prompt that waited in the gateway's queue is answered by a run with an id of its own, which may have begun. */
export function adopt(turn: TurnRecord, runId: string, filing: Filing): void {
  const previous = takeRun(turn, runId, filing);
  turn.executed = true;
  if (previous) {
    const { stream, final, announced } = previous;
    Object.assign(turn, { stream, final, announced });
    Object.assign(previous, { stream: new Stream(), final: undefined, announced: [] });
    turn.events.push(...previous.events);
    const session = filing.index.session(previous.sessionKey);
    if (!previous.rows.size) session.live = session.live.filter((other) => other !== previous);
    filing.changed(previous);
  }
  filing.changed(turn);
}
