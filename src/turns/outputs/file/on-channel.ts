import type { Ask } from '../../../events/ask.ts';
import { pathInWorkspace } from '../../../normalizer/channels/reply-path.ts';
import { isWebUrl } from '../../../normalizer/media/file-name.ts';
import { inMib } from '../../../openclaw/file-limits.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { quote } from '../../../problems/problem.ts';
import type { Quoted } from '../../assemble/gateway-log.ts';
import { callStage, callThatSent, sentCalls } from '../../readers/channel/message-calls.ts';
import { channelReplyOf, fileStage } from '../../readers/channel/reply.ts';
import type { Finding } from '../../receipts/finding.ts';
import { inferred, observed } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Trace } from '../../receipts/output.ts';
import type { Stage } from '../../receipts/trail.ts';
import { failedAt, step } from '../../receipts/trail.ts';
import type { FileDetails, FileOutput } from './file.ts';
import { checkOf, describeAskedCheck, missingNow } from './file-check.ts';
import { causeOf } from './refusal.ts';

const IN_ITS_PLACE = 'The reader gets a line of warning in its place.';

/** The gateway logs that it dropped a reply's file only at the debug level. */
function droppedStage(output: FileOutput, logLine: Quoted, turn: ObservedTurn): Stage {
  const cause = causeOf(output.source, undefined, undefined, logLine.words);
  const size = checkOf(output, turn)?.sizeBytes;
  // The fixed limits of the web chat do not hold here.
  const raise = `Raise channels.${turn.record.channel?.name}.mediaMaxMb${size === undefined ? '' : ` to ${inMib(size)} or more`}, or send a smaller file.`;
  const advice = PHRASES.overSetting.test(logLine.words) ? raise : cause.advice;
  const claim = { what: `The gateway dropped ${quote(output.source)}.`, effect: IN_ITS_PLACE, advice, logLine, events: [] };
  return failedAt('gateway', (logLine.isShared ? inferred : observed)(cause.code, claim));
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
      'It is named before a tool call, and the gateway does not always send such text.',
    );
    return { stages: [call ? callStage(call, turn) : beforeCall], details };
  }
  const logLine = turn.log().aboutFile(output.source, turn.record);
  const sent = logLine ? droppedStage(output, logLine, turn) : fileStage(output, turn);
  const questions: Ask[] = isWebUrl(output.source)
    ? []
    : [{ ask: 'check-file', sessionKey: turn.record.sessionKey, source: output.source }];
  const stage = sent.status === 'unknown' ? { ...sent, findings: missingNow(output, turn), questions } : sent;
  return { stages: [stage], findings: sentTwice(output, turn), details };
}
