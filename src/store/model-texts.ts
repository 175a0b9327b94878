import type { TraceEvent } from '../events/event.ts';
import { counted } from '../problems/problem.ts';
import type { EventLog } from './event-log.ts';

/** The page puts these in place of a credential, which the panel therefore could not hide in the log's text. */
const HIDDEN = /•{6}/;

/** Gives the live turns their text from a raw-stream log. Returns what to tell the user, or nothing if the log is of other runs. */
export function addModelTexts(fromFile: readonly TraceEvent[], live: EventLog): string | undefined {
  const texts = fromFile.filter((event) => event.kind === 'model-text');
  const runs = new Set(texts.map(({ runId }) => runId));
  const matching = live.turns.value.filter(({ runId = '' }) => runs.has(runId));
  if (!matching.length) return undefined;
  const usable = matching.filter(({ id, raw }) => !live.derived.record(id)?.sharesRun && !HIDDEN.test(raw.text));
  const usableRuns = new Set(usable.map(({ runId }) => runId));
  live.add(texts.filter(({ runId }) => usableRuns.has(runId)));
  const others = runs.size - new Set(matching.map(({ runId }) => runId)).size;
  return [
    `The log gave ${counted(usable.length, 'turn')} the model’s exact text.`,
    matching.length > usable.length &&
      `${counted(matching.length - usable.length, 'turn')} were left unchanged, because they share a run or hold a credential.`,
    others > 0 && `It also has ${counted(others, 'run')} that this page did not see.`,
  ]
    .filter(Boolean)
    .join(' ');
}
