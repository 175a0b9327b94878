// A spec has to fail as its turn did. These are the faults that playing the reply again does not bring back by itself.

import { isWebUrl } from '../../normalizer/media/file-name.ts';
import { PLAIN_TEXT, WEB_PAGE } from '../../openclaw/file-limits.ts';
import { isWarningOrError } from '../../problems/problem.ts';
import { NO_SUCH_FILE } from '../../turns/outputs/embed/by-id.ts';
import type { Finding } from '../../turns/receipts/finding.ts';
import type { Judged } from '../../turns/receipts/output.ts';
import type { Attachment } from '../../turns/views.ts';
import type { Replay } from './replay.ts';

/** These follow from the reply's text and the documents that the spec holds. */
const FROM_REPLY = /^(?:media|embed|tag|reply|canvas|widget|diagram|presentation|a2ui|dashboard)\//;

function isFromFile({ code }: Finding, { source }: Attachment): boolean {
  if (code === 'delivery/file-not-found' || code === 'delivery/missing-now') return !isWebUrl(source);
  // The stand-in of such a file is refused for its name, as the file was.
  return code === 'delivery/unsupported-format' && (WEB_PAGE.test(source) || PLAIN_TEXT.test(source));
}

function stepFor(finding: Finding, output: Judged | undefined, { turn, calls, documents, text }: Replay): string | undefined {
  const { code, isLate } = finding;
  const file = turn.attachments.find(({ findings }) => findings.includes(finding));
  const embed = turn.embeds.find(({ findings }) => findings.includes(finding));
  const use = output?.call ?? turn.tools.find(({ name }) => finding.message.includes(`The ${name} tool`));
  if (use && !calls.some(({ name }) => name === use.name))
    return `the call of ${use.name}, with its plugin or MCP server in config`;
  if (isLate || code === 'widget/prompt-dropped' || code.startsWith('widget/app-'))
    return `the click or the wait that led to it, as in: await chat.embed(${JSON.stringify(embed?.name ?? 'name')}).getByRole('button').click()`;
  if (code === 'load/document-unavailable')
    return finding.message.includes(NO_SUCH_FILE)
      ? undefined
      : 'the document as it was on disk, with its manifest.json, under gateway.state';
  if (code.startsWith('widget/') && !use && !Object.hasOwn(documents, embed?.preview?.viewId ?? ''))
    return 'the widget’s document';
  if (file?.span && !text.includes(file.source)) return `the line for ${file.source}, which was left out`;
  if (FROM_REPLY.test(code) || (use && !file)) return undefined;
  if (file) return isFromFile(finding, file) ? undefined : `the real ${file.source}, and the settings that it failed under`;
  return 'what caused it, which lay in the gateway, a proxy or the channel, and not in the reply';
}

/** What the user has to supply before the spec can fail as its turn did, a sentence each. */
export function missingSteps(played: Replay): string[] {
  const { findings, outputs } = played.turn;
  const steps = findings.filter(isWarningOrError).flatMap((finding) => {
    const step = stepFor(
      finding,
      outputs.find((output) => output.findings.includes(finding)),
      played,
    );
    return step ? `To get ${finding.code} again, add ${step}.` : [];
  });
  return [...new Set(steps)];
}
