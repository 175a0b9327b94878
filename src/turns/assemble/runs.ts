import type { Fact, RunFact } from '../../openclaw/facts.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { takeStrays } from './by-words.ts';
import type { Filing } from './filing.ts';
import { setPrompt } from './prompts.ts';
import { copyOf, type TurnRecord } from './record.ts';
import { noteTool } from './rows.ts';
import type { Session } from './session.ts';

/** The turn that a run is answering, from now on known as live. `starts`: nothing of the run can have been missed. */
function liveTurn(runId: string, starts: boolean, session: Session, filing: Filing): TurnRecord {
  const { index } = filing;
  const turn = index.byRun.get(runId) ?? session.unclaimed ?? filing.turn(runId, session);
  if (turn === session.unclaimed) session.unclaimed = undefined;
  turn.runId ??= runId;
  index.byRun.set(runId, turn);
  turn.lastHeard = filing.event;
  turn.unheardSince = undefined;
  if (!turn.live) {
    const gap = starts ? undefined : filing.lastGap;
    Object.assign(turn, { live: true, socket: filing.socket, gap, mayLackMessages: gap !== undefined });
    // A run's last events can come after history has given its answer, or its end.
    if (turn.state === 'done' && !turn.hasAnswer) turn.state = 'running';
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
  turn.finish('failed', filing.time);
  turn.ending = { event: filing.event, error };
  filing.changed(turn);
}

function end(turn: TurnRecord, { state, content, error }: RunFact & { kind: 'run-ended' }, filing: Filing): void {
  const copy = content && copyOf(content, filing);
  const isNotice = copy !== undefined && PHRASES.mediaLost.exec(copy.text)?.[0] === copy.text;
  if (isNotice) turn.mediaLost = filing.event;
  else if (copy && (copy.text || copy.files.length || copy.canvases.length || !turn.final)) turn.final = copy;
  turn.finish(state, filing.time);
  if (state !== 'done') turn.ending = { event: filing.event, ...turn.ending, error: turn.ending?.error ?? error };
}

/** `carried` is how much of a delta's text was left out as a repeat. */
export function fileRunFact(fact: RunFact, session: Session, carried: number, filing: Filing): void {
  const turn = liveTurn(fact.runId, fact.kind === 'run-active' && fact.starts === true, session, filing);
  // The send of a steering or queued prompt is closed under its own id, which says nothing of its answer.
  if (turn.runId !== fact.runId) return;
  if (fact.kind !== 'run-ended' && fact.kind !== 'run-active') turn.executed = true;
  switch (fact.kind) {
    case 'run-delta':
      turn.stream.add(fact.text, carried, filing.event, filing.time);
      break;
    case 'run-media':
      turn.announced = [...new Set([...turn.announced, ...fact.references])];
      break;
    case 'run-tool':
      noteTool(turn, fact.use, filing.event);
      break;
    case 'run-provider-error':
      turn.ending = { event: filing.event, providerError: fact.error };
      break;
    case 'run-model-done':
      if (fact.content) turn.endOfRun = copyOf(fact.content, filing, filing.reading);
      // Runs of other clients send no chat events, so this can be the only sign that one has ended.
      if (!turn.stream.deltas.length && !turn.sentHere) turn.finish(fact.aborted ? 'aborted' : 'done', filing.time);
      break;
    case 'run-ended':
      end(turn, fact, filing);
      takeStrays(turn, session, filing);
  }
  filing.changed(turn);
}
