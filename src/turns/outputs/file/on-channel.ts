import type { Ask } from '../../../events/ask.ts';
import { pathInWorkspace } from '../../../normalizer/channels/reply-path.ts';
import { isImage, isWebUrl } from '../../../normalizer/media/file-name.ts';
import { inMib, USUAL_LIMIT } from '../../../openclaw/file-limits.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { quote } from '../../../problems/problem.ts';
import { callStage, callThatSent, sentCalls } from '../../readers/channel/message-calls.ts';
import { channelReplyOf, fileStage } from '../../readers/channel/reply.ts';
import type { Drop } from '../../readers/channel/reply-receipts.ts';
import { dropOf, replyReceiptsOf } from '../../readers/channel/reply-receipts.ts';
import { fileReceiptStage } from '../../readers/channel/send-log.ts';
import type { Finding } from '../../receipts/finding.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import { askForLog } from '../../receipts/log-advice.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Trace } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { failedAt, step } from '../../receipts/trail.ts';
import type { FileDetails, FileOutput } from './file.ts';
import { checkOf, describeAskedCheck, missingNow } from './file-check.ts';
import type { Cause } from './refusal.ts';
import { causeOfRefusal } from './refusal.ts';

const IN_ITS_PLACE = 'The reader gets a warning line instead.';

/** The page's check refuses a file outside the folders that it previews, which says nothing of the file's type. */
function causeOnChannel(output: FileOutput, drop: Drop | undefined, words: string, turn: ObservedTurn): Cause {
  const check = checkOf(output, turn);
  const cause = causeOfRefusal(output.source, drop?.code, check?.available ? check : undefined, words);
  const size = check?.sizeBytes;
  const isTooLarge =
    PHRASES.overSetting.test(words) ||
    (drop?.code === 'delivery-failed' && !words && (size ?? 0) > USUAL_LIMIT && !isImage(output.source));
  // The fixed limits of the web chat do not hold here.
  const advice = `Raise channels.${turn.record.channel?.name}.mediaMaxMb${size === undefined ? '' : ` to ${inMib(size)} or more`}, or send a smaller file.`;
  return isTooLarge ? { code: cause.code, advice } : cause;
}

/** A receipt tells that the gateway dropped a file. The log tells exactly why, but only at the debug level. */
function droppedStage(output: FileOutput, files: FileOutput[], checks: Ask[], turn: ObservedTurn): Stage | undefined {
  const found = dropOf(output.source, files, turn);
  const drop = found === 'unclear' ? undefined : found;
  const logLine = turn.log().aboutFile(output.source, turn.record);
  if (!drop && (!logLine || (!found && replyReceiptsOf(turn).whole))) return undefined;
  const { code, advice, isOpen } = causeOnChannel(output, drop, logLine?.words ?? '', turn);
  const questions = isOpen ? [...checks, ...askForLog(turn)] : [];
  const claim = {
    what: `The gateway dropped ${quote(output.source)}.`,
    effect: IN_ITS_PLACE,
    advice,
    logLine,
    questions,
    events: [drop?.event],
  };
  return failedAt('gateway', (!drop && logLine?.isShared ? inferred : observed)(code, claim));
}

function sentTwice({ source, span }: FileOutput, turn: ObservedTurn): Finding[] {
  const isSame = (other: { source: string }) => pathInWorkspace(other.source) === pathInWorkspace(source);
  if (!span || !sentCalls(turn).some(({ message }) => message?.attachments.some(isSame))) return [];
  const what = `The message tool sent ${quote(source)}, and the reply names it again.`;
  return [{ ...inferred('channel/sent-twice', { what, effect: 'The reader gets it twice.', events: turn.raw.events }), span }];
}

/** What the page draws of a channel's reply is no evidence, and nor is a log that tells of no failure. */
export function fileOnChannel(output: FileOutput, turn: ObservedTurn): Trace<FileDetails> {
  const reply = channelReplyOf(turn);
  const details = { checked: describeAskedCheck(output, turn) };
  if (!reply.files.includes(output)) {
    const call = callThatSent(output.source, turn);
    const beforeCall = step(
      'gateway',
      'unknown',
      'The file is named before a tool call, and the gateway does not always send such text.',
    );
    return {
      stages: [
        call ? callStage(call, turn, (receipt) => fileReceiptStage(receipt, call.message?.attachments.length ?? 1)) : beforeCall,
      ],
      details,
    };
  }
  const questions: Ask[] = isWebUrl(output.source)
    ? []
    : [{ ask: 'check-file', sessionKey: turn.record.sessionKey, source: output.source }];
  const sent = droppedStage(output, reply.files, questions, turn) ?? fileStage(output, turn);
  const stage = sent.status === 'unknown' ? { ...sent, findings: missingNow(output, turn), questions } : sent;
  const passed = stage.proof === undefined ? [] : [step('gateway', 'ok', 'The gateway did not drop it.')];
  return { stages: [...passed, stage], findings: sentTwice(output, turn), details };
}
