import type { Filing } from './filing.ts';
import type { TurnRecord } from './record.ts';
import { Run } from './run.ts';

/** Names a turn's run, which is then found by that id. */
export function nameRun(turn: TurnRecord, runId: string, { index }: Filing): void {
  turn.run.id = runId;
  index.runs.set(runId, turn.run);
}

/** A prompt sent during a run gets all that the run says after the prompt was stored, which was seen at `from`. */
export function steer(turn: TurnRecord, runId: string, from: number, filing: Filing): void {
  if (turn.run.id === runId) return;
  const run = filing.index.runs.get(runId);
  if (!run) nameRun(turn, runId, filing);
  else {
    // An older page of history can bring a steering prompt after the ones that followed it.
    const later = turn.live ? -1 : run.shares.findIndex((share, at) => at > 0 && share.turn.time > turn.time);
    run.shares.splice(later < 0 ? run.shares.length : later, 0, { turn, from: run.shares[later]?.from ?? from });
    turn.live ||= run.turns.some(({ live }) => live);
    turn.run = run;
  }
  for (const sharing of turn.run.turns) filing.changed(sharing);
}

/** A prompt that waited in the gateway's queue is answered by a run with an id of its own, which may have begun. */
export function adopt(turn: TurnRecord, runId: string, filing: Filing): void {
  const run = filing.index.runs.get(runId);
  const [first] = run?.shares ?? [];
  if (!run || !first || run === turn.run) nameRun(turn, runId, filing);
  else {
    const previous = first.turn;
    previous.run = new Run(previous);
    first.turn = turn;
    Object.assign(turn, { run, live: turn.live || previous.live, socket: previous.socket });
    for (const gap of filing.coverage.gapsOf(previous)) filing.coverage.touch(turn, gap);
    turn.events.push(...previous.events);
    const session = filing.index.session(previous.sessionKey);
    if (!previous.rows.size) session.live = session.live.filter((other) => other !== previous);
    filing.changed(previous);
  }
  turn.run.executed = true;
  filing.changed(turn);
}
