import type { Fact, RunFact } from '../../openclaw/facts.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { takeStrays } from './by-words.ts';
import type { Filing } from './filing.ts';
import { nameRun } from './handover.ts';
import { setPrompt } from './prompts.ts';
import { copyOf, type TurnRecord } from './record.ts';
import { noteTool, noteUnreadable } from './rows.ts';
import type { Run } from './run.ts';
import type { Session } from './session.ts';

/** The turn that a run is answering, from now on known as live. `starts`: nothing of the run can have been missed. */
function liveTurn(runId: string, starts: boolean, session: Session, filing: Filing): TurnRecord {
  const { index } = filing;
  const turn = index.answering(runId) ?? session.unclaimed ?? filing.turn(runId, session);
  if (turn === session.unclaimed) session.unclaimed = undefined;
  if (!index.runs.has(runId)) nameRun(turn, runId, filing);
  const gap = filing.coverage.last;
  // A run whose first recorded event is not its start began in the last gap, unless its session has started another since.
  const silentFrom = turn.live ? turn.run.lastEvent : starts ? filing.event : session.lastStart;
  if (gap && gap.event > silentFrom && (!turn.live || turn.state === 'running')) filing.coverage.touch(turn, gap);
  if (starts) session.lastStart = filing.event;
  Object.assign(turn.run, { lastEvent: filing.event, missedSince: undefined });
  if (!turn.live) {
    Object.assign(turn, { live: true, socket: filing.socket });
    // A run's last events can come after history has given its answer, or its end.
    if (turn.state === 'done' && !turn.hasAnswer) turn.run.state = 'running';
    session.live.push(turn);
  }
  return turn;
}

export function fileSend({ runId, prompt, requestId }: Fact & { kind: 'sent' }, session: Session, filing: Filing): void {
  const busy = [...filing.index.running].some(({ sessionKey, id }) => sessionKey === session.key && id !== runId);
  session.unclaimed = undefined;
  const turn = liveTurn(runId, true, session, filing);
  Object.assign(turn, { sentHere: true, queued: busy });
  setPrompt(turn, prompt, session);
  if (requestId) filing.index.byRequest.set(requestId, turn);
  filing.changed(turn);
}

export function fileRefusedSend({ requestId = '', error }: Fact & { kind: 'send-refused' }, filing: Filing): void {
  const turn = filing.index.byRequest.get(requestId);
  if (!turn) return;
  turn.run.finish('failed', filing.time);
  turn.run.ending = { event: filing.event, error };
  filing.changed(turn);
}

function end(run: Run, { state, content, error }: RunFact & { kind: 'run-ended' }, filing: Filing): void {
  const copy = content && !content.unreadable ? copyOf(content, filing) : undefined;
  const isNotice = copy !== undefined && PHRASES.mediaLost.exec(copy.text)?.[0] === copy.text;
  if (isNotice) run.mediaLost = filing.event;
  else if (copy && (copy.text || copy.files.length || copy.canvases.length || !run.final)) run.final = copy;
  run.finish(state === 'aborted' && run.modelFailed ? 'failed' : state, filing.time);
  if (state !== 'done') run.ending = { event: filing.event, ...run.ending, error: run.ending?.error ?? error };
}

export function noteSignal(turn: TurnRecord | undefined, signal: `${'stream' | 'event'} ${string}`, filing: Filing): void {
  if (!turn || turn.signals.has(signal)) return;
  turn.signals.set(signal, filing.event);
  filing.changed(turn);
}

/** `carried` is how much of a delta's text was left out as a repeat. */
export function fileRunFact(fact: RunFact, session: Session, carried: number, filing: Filing): void {
  const turn = liveTurn(fact.runId, fact.kind === 'run-active' && fact.starts === true, session, filing);
  const { run } = turn;
  // The send of a steering or queued prompt is closed under its own id, which says nothing of its answer.
  if (run.id !== fact.runId) return;
  if (fact.kind !== 'run-ended' && fact.kind !== 'run-active') run.executed = true;
  if (fact.kind === 'run-tool' || (fact.kind === 'run-active' && fact.starts))
    Object.assign(run, { modelDoneAt: undefined, modelFailed: false });
  switch (fact.kind) {
    case 'run-active':
      if (fact.stream) noteSignal(turn, `stream ${fact.stream}`, filing);
      break;
    case 'run-delta':
      run.stream.add(fact.text, carried, filing.event, filing.time);
      break;
    case 'run-media':
      for (const source of fact.references)
        if (run.announced.findLast((known) => known.source === source && run.turnAt(known.event) === turn) === undefined)
          run.announced.push({ source, event: filing.event });
      break;
    case 'run-tool':
      noteTool(turn, fact.use, filing.event);
      break;
    case 'run-provider-error':
      run.ending = { event: filing.event, providerError: fact.error };
      break;
    case 'run-model-failed':
      run.modelFailed = true;
      break;
    case 'run-model-done':
      run.modelDoneAt = filing.time;
      if (fact.content) run.lastMessage = copyOf(fact.content, filing, filing.reading);
      // Runs of other clients send no chat events, so this can be the only sign that one has ended.
      if (!run.stream.deltas.length && !turn.sentHere) run.finish(fact.aborted ? 'aborted' : 'done', filing.time);
      break;
    case 'run-ended':
      run.awaitsHistory ||= run.state === 'running' && run.executed && turn.sentHere && (session.isListed || filing.isNewer);
      end(run, fact, filing);
      noteUnreadable(turn, fact.content?.unreadable, filing);
      takeStrays(turn, session, filing);
      for (const earlier of run.turns.slice(0, -1)) filing.changed(earlier);
  }
  filing.changed(turn);
}
