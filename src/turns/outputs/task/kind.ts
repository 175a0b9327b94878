import { fieldsOf } from '../../../general/fields.ts';
import { generatedKind, taskOfCall, taskOfRun } from '../../../openclaw/tasks.ts';
import { quote } from '../../../problems/problem.ts';
import type { Finding } from '../../receipts/finding.ts';
import { observed } from '../../receipts/finding.ts';
import { askForLog } from '../../receipts/log-advice.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { failedAt, step, unknownAt } from '../../receipts/trail.ts';

/** A video can take minutes. After this long with no news, the turn no longer waits for its task. */
const LONGEST_SILENCE = 240_000;
/** How long after a task's end its run is awaited. */
const HANDOVER_TIME = 15_000;

interface TaskOutput extends Output {
  taskId: string;
}

function failure({ name, taskId }: TaskOutput, turn: ObservedTurn): Finding | undefined {
  const state = turn.evidence({ name: 'task', id: taskId }).at(-1);
  const logLine = turn.log().about('task-not-delivered', taskId);
  if (logLine)
    return observed('task/not-delivered', { what: `The gateway could not hand the ${name} to the chat.`, logLine, events: [] });
  const hasEndedBadly = state && !/^(?:queued|running|completed|succeeded)$/.test(state.status);
  if (
    !hasEndedBadly &&
    !turn.followUps.map(({ runId }) => taskOfRun(runId)).some((run) => run?.taskId === taskId && run.hasFailed)
  )
    return undefined;
  const reason = state?.error ? `: ${quote(state.error)}` : hasEndedBadly ? `, with the status ${quote(state.status)}.` : '.';
  return observed('task/failed', { what: `The task for the ${name} failed${reason}`, events: [state?.key] });
}

function trace(output: TaskOutput, turn: ObservedTurn): Trace {
  const failed = failure(output, turn);
  const state = turn.evidence({ name: 'task', id: output.taskId }).at(-1);
  // The task's own error comes only after the run that reports it.
  const errorDue = state?.status === 'running' && !failed?.logLine && !turn.gateway.file ? state.time + 2 * HANDOVER_TIME : 0;
  if (failed)
    return {
      stages: [
        turn.now < errorDue
          ? { ...step('gateway', 'waiting', 'The task is ending.'), until: errorDue }
          : failedAt('gateway', failed),
      ],
    };

  const run = turn.followUps.findLast(({ runId }) => taskOfRun(runId)?.taskId === output.taskId);
  const files = run?.outputs.filter(({ kind }) => kind === 'file') ?? [];
  // Each file is an output of its own, and this one shares the fate of the worst.
  const last = (files.find(({ outcome }) => outcome !== 'delivered') ?? files[0])?.stages.at(-1);
  if (last) return { stages: [{ ...last, findings: undefined }] };

  const isRunning = !run && /^(?:queued|running)$/.test(state?.status ?? (turn.record.live ? 'running' : ''));
  const until = (state?.time ?? turn.record.firstSeen.time) + (isRunning ? LONGEST_SILENCE : HANDOVER_TIME);
  const note = isRunning
    ? `The task for the ${output.name} is still running.`
    : `The task for the ${output.name} was not seen to deliver a file.`;
  const stage = { ...unknownAt('gateway', 'unknown/task', note), questions: askForLog(turn) };
  const isAwaited = run?.isAwaited || (turn.record.live && turn.now < until);
  return { stages: [isAwaited ? { ...stage, status: 'waiting', until, awaits: `waiting for the ${output.name}` } : stage] };
}

/** A picture, a video or music that a background task makes. */
export const taskKind: OutputKind<TaskOutput> = {
  name: 'task',
  noun: 'generation task',
  find(parts) {
    const claims = parts.filter(
      ({ type, name, call }) =>
        type === 'call' &&
        generatedKind(name) &&
        call &&
        (taskOfCall(call) || /^(?:list|status)$/.test(String(fieldsOf(call.args).action))),
    );
    const outputs = claims.flatMap(({ name, call }) => {
      const taskId = call && taskOfCall(call);
      return taskId
        ? { name: `generated ${generatedKind(name)}`, where: `In a call of ${name}.`, predictions: [], call, taskId }
        : [];
    });
    return { claims, outputs: [...new Map(outputs.map((output) => [output.taskId, output])).values()] };
  },
  trace: { page: trace, olderPage: trace, channel: trace },
};
