import { isFamiliarFile, isImage, isWebUrl } from '../../../normalizer/media/file-name.ts';
import { codeFor } from '../../../openclaw/file-codes.ts';
import { IN_STATE_FOLDER, inMib, USUAL_LIMIT } from '../../../openclaw/file-limits.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { quote } from '../../../problems/problem.ts';
import { checkOf, type FileCheck } from '../../outputs/file/file-check.ts';
import { causeOf, notFound } from '../../outputs/file/refusal.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { failedAt, type Stage, step } from '../../receipts/trail.ts';
import type { Attachment } from '../../turn.ts';
import type { SendLog } from './send-log.ts';

const IN_ITS_PLACE = 'The reader gets a line of warning in its place.';
const ONLY_DEBUG = 'The gateway logs that it dropped a file only with logging.level "debug".';

/** The fixed limits of the web chat do not hold here. */
function sizeAdvice(channel: string | undefined, check: FileCheck | undefined): string {
  const enough = check?.sizeBytes === undefined ? '' : ` to ${inMib(check.sizeBytes)} or more`;
  return `Raise channels.${channel}.mediaMaxMb${enough}, or send a smaller file.`;
}

/** Why the gateway may have dropped a file that its check can read. */
function doubtOf({ source, findings }: Attachment, { sizeBytes = 0 }: FileCheck): string | undefined {
  if (IN_STATE_FOLDER.test(source)) return 'It is in the state folder.';
  if (!isFamiliarFile(source) || findings.some(({ code }) => code === 'media/refused-type')) return 'Its type may be refused.';
  // A still picture that is too large is recompressed.
  return sizeBytes > USUAL_LIMIT && (!isImage(source) || /\.gif$/i.test(source))
    ? 'It is over the usual limit of 5 MiB.'
    : undefined;
}

/** Whether the gateway handed a reply's file to the channel. The check's folder rules are the page's, and say nothing of that. */
export function fileStage(attachment: Attachment, log: SendLog, turn: ObservedTurn): Stage {
  const { source } = attachment;
  const { record } = turn;
  if (isWebUrl(source)) return step('gateway', 'ok', 'It is fetched as it is sent.');
  // A check that is made later says nothing of how the file was.
  const check = record.live ? checkOf(attachment, turn) : undefined;
  const logLine = turn.log().aboutFile(source, record);
  if (logLine) {
    const cause = causeOf(source, undefined, undefined, logLine.words);
    const advice = PHRASES.overSetting.test(logLine.words) ? sizeAdvice(record.channel?.name, check) : cause.advice;
    const claim = { what: `The gateway dropped ${quote(source)}.`, effect: IN_ITS_PLACE, advice, logLine, events: [] };
    return failedAt('gateway', (logLine.isShared ? inferred : observed)(cause.code, claim));
  }
  if (log.hasDebug) return step('gateway', 'ok', 'The gateway’s log does not say that it was dropped.');
  if (check?.available === false && codeFor(check.code) === 'delivery/file-not-found') {
    const { code, advice } = notFound(source);
    const what = `The gateway’s check finds no ${quote(source)}.`;
    return failedAt('gateway', inferred(code, { what, effect: IN_ITS_PLACE, advice, events: [check.event] }));
  }
  if (log.step.status === 'waiting') return { ...log.step, name: 'gateway' };
  if (!check?.available) return step('gateway', 'unknown', `The gateway has not said what became of it. ${ONLY_DEBUG}`);
  const doubt = doubtOf(attachment, check);
  return doubt ? step('gateway', 'unknown', `${doubt} ${ONLY_DEBUG}`) : step('gateway', 'ok', 'The gateway can read it.');
}
