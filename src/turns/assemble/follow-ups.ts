import { taskOfCall, taskOfRun } from '../../openclaw/tasks.ts';
import type { TurnRecord } from './record.ts';
import type { TurnIndex } from './turn-index.ts';

/** When a background task ends, the gateway starts a run with no prompt. That run belongs to the turn that began the task. */
export function linkFollowUp(turn: TurnRecord, index: TurnIndex): void {
  const taskId = turn.follows ? undefined : taskOfRun(turn.run.id)?.taskId;
  if (!taskId) return;
  const began = ({ sessionKey, tools }: TurnRecord) =>
    sessionKey === turn.sessionKey && [...tools.values()].some((use) => taskOfCall(use) === taskId);
  turn.follows = [...index.all.values()].findLast((other) => other !== turn && began(other));
  if (!turn.follows) return;
  turn.follows.followUps = [...turn.follows.followUps, turn];
  turn.promptedBy = turn.follows.promptedBy;
}
