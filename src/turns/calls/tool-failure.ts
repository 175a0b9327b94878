import { fieldsOf, isFields } from '../../general/fields.ts';
import { adviceForSendError } from '../../normalizer/channels/send-errors.ts';
import { telegram } from '../../normalizer/channels/telegram.ts';
import { fileName } from '../../normalizer/media/file-name.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { refusedKindIn, telegramWordsIn } from '../../openclaw/telegram.ts';
import { isOwnTool, serverOf, suppressionOf, toolErrorOf } from '../../openclaw/tools.ts';
import type { ProblemCode } from '../../problems/catalogue.ts';
import { quote } from '../../problems/problem.ts';
import type { ToolRecord } from '../assemble/record.ts';
import { likelyCause, notFound, wrongFormat } from '../outputs/file/refusal.ts';
import type { Claim } from '../receipts/finding.ts';
import { type Finding, observed } from '../receipts/finding.ts';
import type { ObservedTurn } from '../receipts/observed-turn.ts';
import type { Stage } from '../receipts/trail.ts';
import { failedAt } from '../receipts/trail.ts';
import { deadServerAdvice } from './missing-app.ts';
import { causeOfUnknownTool } from './unknown-tool.ts';

/** A tool's error can be a whole stack trace. */
const LONGEST_ERROR = 2000;

const REMEDIES: [RegExp, string][] = [
  [PHRASES.outsideSandbox, 'Save the file in the agent’s workspace, since a sandboxed agent can send files only from there.'],
  [PHRASES.notAllowedFolder, 'Save the file in the agent’s workspace.'],
  [PHRASES.noSuchAnchor, 'Leave out after, so that the widget goes last, or give the name of a widget on that tab.'],
  [PHRASES.emptyText, 'Give the call a message as well, since presentation blocks or voiceText alone are not sent.'],
  [PHRASES.metricValue, 'Write each metric’s value as a string, such as "24".'],
  [PHRASES.syntaxError, 'Fix the script at the line that the error gives, and call show_widget again.'],
];

type Cause = { code: ProblemCode } & Pick<Claim, 'advice' | 'logLine' | 'questions'>;

function causeOfFailure({ name, args }: ToolRecord, error: string, turn: ObservedTurn, source = ''): Cause {
  const code = 'delivery/tool-error';
  const unknownTool = PHRASES.unknownTool.exec(error)?.[1];
  if (unknownTool) return { code, ...causeOfUnknownTool(unknownTool, turn) };
  if (name === 'message' && refusedKindIn(error))
    return { code: 'channel/refused', advice: adviceForSendError(telegramWordsIn(error), telegram, refusedKindIn(error)) };
  const known = REMEDIES.find(([cause]) => cause.test(error));
  if (known) return { code, advice: known[1] };
  // An error about several files has a line for each one that failed.
  const namesFiles = PHRASES.warningSign.test(error);
  const line = namesFiles ? error.split('\n').find((said) => source && said.includes(`${fileName(source)}:`)) : error;
  if (source && line === undefined)
    return { code, advice: 'Fix the other file that the error names, or send this one by itself.' };
  if (source && PHRASES.refusedFormat.test(line ?? '')) return wrongFormat(source);
  if (source && PHRASES.fileNotFound.test(line ?? '')) return { ...notFound(source), code };
  if (source && PHRASES.fileFailed.test(line ?? '')) return { code, advice: likelyCause(source, undefined).advice };
  const server = serverOf(name);
  if (server && PHRASES.serverGone.test(error)) return { code, advice: deadServerAdvice(server) };
  const { report } = fieldsOf(args);
  if (PHRASES.emptyReport.test(error) && isFields(report) && !Object.keys(report).length)
    return {
      code,
      advice: 'Keep widget_code and leave the empty report out of the call, or upgrade to 2026.9.6, which ignores it.',
    };
  return { code };
}

/** The finding for a call that failed or sent nothing, or for one of the files that it was to send. */
export function failureFinding(use: ToolRecord, turn: ObservedTurn, source?: string): Finding | undefined {
  const { name, result, event } = use;
  // A later call, or the reply, could have made up for it.
  const absence = { of: 'messages' } as const;
  const suppression = result && name === 'message' ? suppressionOf(result) : undefined;
  if (suppression)
    return observed('tool/suppressed', {
      what: `The message tool answered “suppressed”: ${quote(suppression)}`,
      effect: 'Nothing was sent.',
      events: [event],
      absence,
    });
  const error = result && toolErrorOf(result);
  if (error === undefined) return undefined;
  const { code, ...cause } = causeOfFailure(use, error, turn, source);
  const words = error.length > LONGEST_ERROR ? `${error.slice(0, LONGEST_ERROR)}…` : error;
  return observed(code, {
    ...cause,
    absence,
    what: `The ${name} tool failed: “${words.replace(/\s+/g, ' ').trim()}”`,
    events: [event],
    // Nothing says that another's tool was meant to show anything.
    severity: source || isOwnTool(name) ? undefined : 'warning',
  });
}

/** The step at which the outputs of a call end, if it failed. */
export function failureStage(call: ToolRecord | undefined, turn: ObservedTurn, source?: string): Stage | undefined {
  const finding = call && failureFinding(call, turn, source);
  return finding && failedAt(refusedKindIn(call.result?.text ?? '') ? 'sent' : 'gateway', finding);
}
