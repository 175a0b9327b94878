import { fieldsOf, isFields } from '../../general/fields.ts';
import { telegram } from '../../normalizer/channels/telegram.ts';
import { fileName } from '../../normalizer/media/file-name.ts';
import { PHRASES } from '../../openclaw/phrases.ts';
import { refusedKindIn, telegramWordsIn } from '../../openclaw/telegram.ts';
import { failureOf, isOwnTool, serverOf } from '../../openclaw/tools.ts';
import type { ProblemCode } from '../../problems/catalogue.ts';
import type { ToolRecord } from '../assemble/record.ts';
import { likelyCause, notFound, wrongFormat } from '../outputs/file/refusal.ts';
import { type Finding, observed } from '../receipts/finding.ts';
import { deadServerAdvice } from './missing-app.ts';

/** A tool's error can be a whole stack trace. */
const LONGEST_ERROR = 2000;

/** What makes two calls the same attempt. Two widgets of one turn are not, unless they have one name or title. */
export function attemptOf({ name, args }: ToolRecord): string {
  const fields = fieldsOf(args);
  return name === 'show_widget' ? `${name} ${fields.name ?? fields.title ?? ''}` : name;
}

type Cause = { code: ProblemCode; advice?: string };

function causeOf({ name, args }: ToolRecord, error: string, source = ''): Cause {
  const code = 'delivery/tool-error';
  if (name === 'message' && refusedKindIn(error))
    return { code: 'channel/refused', advice: telegram.adviceFor(telegramWordsIn(error)) };
  // An error about several files has a line for each one that failed.
  const namesFiles = PHRASES.warningSign.test(error);
  const line = namesFiles ? error.split('\n').find((said) => source && said.includes(`${fileName(source)}:`)) : error;
  if (source && line === undefined)
    return { code, advice: 'Mend the other file that the error names, or send this one by itself.' };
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

/** The finding for a failed call, or for one of the files that it was to send. */
export function failureFinding(use: ToolRecord, source?: string): Finding | undefined {
  const { name, result, event } = use;
  const error = result && failureOf(result);
  if (error === undefined) return undefined;
  const { code, advice } = causeOf(use, error, source);
  const words = error.length > LONGEST_ERROR ? `${error.slice(0, LONGEST_ERROR)}…` : error;

  return observed(code, {
    what: `The ${name} tool failed: “${words.replace(/\s+/g, ' ').trim()}”`,
    advice,
    events: [event],
    // Nothing says that another's tool was meant to show anything.
    severity: source || isOwnTool(name) ? undefined : 'warning',
  });
}
