import type { Ask } from '../../events/ask.ts';
import { unsentPathsOf } from '../../normalizer/tool-use.ts';
import type { ToolUse } from '../../openclaw/messages.ts';
import { isMcpResult, mayMakeOutput, onlyWrites } from '../../openclaw/tools.ts';
import { isWarningOrError } from '../../problems/problem.ts';
import { identityOf } from '../outputs/file/file.ts';
import { inferred } from '../receipts/finding.ts';
import { askForLog } from '../receipts/log-advice.ts';
import type { ObservedTurn } from '../receipts/observed-turn.ts';
import type { Judged, Remarks } from '../receipts/output.ts';
import { predictionsInTurn } from '../receipts/predictions.ts';
import { ofKind } from '../receipts/written.ts';
import type { Call } from './calls.ts';
import { callsOf, wasRetried } from './calls.ts';
import { missingApps, whyNoApp } from './missing-app.ts';
import { failureFinding } from './tool-failure.ts';

/** A call as the panel and the reports list it. */
export interface ToolCall extends ToolUse {
  /** Absent until it has a result. */
  failed?: boolean;
  /** It carries output, or may have been meant to. Any other is the agent's own work, such as reading a file. */
  bearsOnOutput: boolean;
  /** What to check, if it was meant to show something. */
  note?: string;
  /** What the gateway could be asked, in order to tell whether it was. */
  questions?: Ask[];
}

const mayLackApp = ({ result, written, failed }: Call) =>
  result !== undefined && isMcpResult(result) && !failed && !ofKind(written, 'embed').length;

export const listedCalls = (turn: ObservedTurn): ToolCall[] =>
  callsOf(turn).map((call) => {
    const { id, name, args, result, failed, written, predictions } = call;
    const carriesOutput = written.length + predictions.length > 0;
    const showedNothing = mayLackApp(call) && !carriesOutput && mayMakeOutput(call) && !onlyWrites(name);
    const bearsOnOutput = carriesOutput || mayMakeOutput(call) || name === 'message';
    const note = showedNothing ? whyNoApp(turn) : undefined;
    const aboutApps: Ask[] = showedNothing ? [{ ask: 'apps', sessionKey: turn.record.sessionKey }] : [];
    const questions = mayLackApp(call) ? [...aboutApps, ...askForLog(turn)] : undefined;
    return { id, name, args, result, failed, bearsOnOutput, note, questions };
  });

/** What tool calls add to a turn besides their outputs. It waits for the run's end, since a later call can make up for a failure. */
export function callRemarks(turn: ObservedTurn, outputs: readonly Judged[]): Remarks {
  if (turn.record.state === 'running') return {};
  const calls = callsOf(turn);
  const withOutput = new Set(outputs.map(({ call }) => call));
  const findings = calls.flatMap((call) => {
    if (call.failed)
      return !withOutput.has(call) && mayMakeOutput(call) && !wasRetried(call, turn) ? (failureFinding(call, turn) ?? []) : [];
    const isSent = (source: string) =>
      outputs.some(({ name }) => name && `/${identityOf(source)}`.endsWith(`/${identityOf(name).replace(/^\//, '')}`));
    const paths = unsentPathsOf(call, turn.release.rules).filter(({ source }) => !isSent(source));
    return [
      ...predictionsInTurn(call.predictions, turn.record.settings).filter(
        (found) => !isWarningOrError(found) || !wasRetried(call, turn),
      ),
      ...paths.map(({ code, what, effect }) => inferred(code, { what, effect, events: [call.event] })),
    ];
  });
  return {
    findings: [
      ...new Map(findings.map((found) => [found.message, found])).values(),
      ...missingApps(calls.filter(mayLackApp), turn),
    ],
  };
}
