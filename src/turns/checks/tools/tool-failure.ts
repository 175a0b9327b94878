import { fieldsOf } from '../../../general/fields.ts';
import { fileName } from '../../../normalizer/media/file-name.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { failureOf, isOwnTool, makesOutput, onlyReads } from '../../../openclaw/tools.ts';
import type { ProblemCode } from '../../../problems/catalogue.ts';
import type { ToolRecord } from '../../assemble/record.ts';
import { refusalAdvice } from '../attachments/refusal.ts';
import { type Finding, observed } from '../finding.ts';

/** A tool's error can be a whole stack trace. */
const LONGEST_ERROR = 2000;

/** What makes two calls the same attempt. Two widgets of one turn are not, unless they have one name or title. */
export function attemptOf({ name, args }: ToolRecord): string {
  const fields = fieldsOf(args);
  return name === 'show_widget' ? `${name} ${fields.name ?? fields.title ?? ''}` : name;
}

/** The gateway's own tools fail as a part of ordinary work, and so do those that read. */
export const mayMakeOutput = (use: ToolRecord): boolean => makesOutput(use.name) || (!isOwnTool(use.name) && !onlyReads(use));

function causeOf(name: string, error: string, source = ''): { code: ProblemCode; advice?: string } {
  const line = (source && error.split('\n').find((said) => said.includes(`${fileName(source)}:`))) || '';
  if (PHRASES.refusedFormat.test(line))
    return { code: 'delivery/unsupported-format', advice: refusalAdvice('delivery/unsupported-format', source) };
  const code = 'delivery/tool-error';
  if (PHRASES.fileNotFound.test(line)) return { code, advice: refusalAdvice('delivery/file-not-found', source) };
  if (source && !line && PHRASES.warningSign.test(error))
    return { code, advice: 'The error names another file of this call. Mend that one, or send this one by itself.' };
  if (!PHRASES.unknownTool.test(error)) return { code };
  return { code, advice: `Add "${name}" to tools.alsoAllow, or have the model call it through tool_call.` };
}

/** The finding for a failed call, or for one of the files that it was to send. */
export function failureFinding({ name, result, event }: ToolRecord, source?: string): Finding | undefined {
  const error = result && failureOf(result);
  if (error === undefined) return undefined;
  const { code, advice } = causeOf(name, error, source);
  const words = error.length > LONGEST_ERROR ? `${error.slice(0, LONGEST_ERROR)}…` : error;

  return observed(code, {
    what: `The ${name} tool failed: “${words.replace(/\s+/g, ' ').trim()}”`,
    advice,
    events: [event],
    // Nothing says that another's tool was meant to show anything.
    severity: source || isOwnTool(name) ? undefined : 'warning',
  });
}
