import { digestOf } from '../../../general/digest.ts';
import { fieldsOf, parseJson } from '../../../general/fields.ts';
import type { ToolUse } from '../../../openclaw/messages.ts';
import type { Call } from '../../calls/calls.ts';
import { callsOf, goesElsewhere } from '../../calls/calls.ts';
import { failureFinding } from '../../calls/tool-failure.ts';
import { identityOf } from '../../outputs/file/file.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Stage } from '../../receipts/trail.ts';
import { seenAt, step } from '../../receipts/trail.ts';
import { awaitSend, receiptStage, sendLogOf } from './send-log.ts';

/** The calls of the message tool that went to the turn's own reader. */
export const sentCalls = (turn: ObservedTurn): Call[] =>
  callsOf(turn).filter(
    (call) => call.message && call.failed === false && !goesElsewhere(call, turn) && !failureFinding(call, turn),
  );

export const callThatSent = (source: string, turn: ObservedTurn): Call | undefined =>
  callsOf(turn).findLast(({ message }) => message?.attachments.some((file) => identityOf(file.source) === identityOf(source)));

/** The channel's own id of the message that a call sent. */
export function messageIdOf({ result }: ToolUse): string | undefined {
  const { messageId, result: inner } = fieldsOf(result?.fields.details ?? parseJson(result?.text ?? ''));
  return (messageId ?? fieldsOf(inner).messageId)?.toString();
}

/** A send by the message tool is joined to its receipt, or to the log, by its message id. */
export function callStage(call: Call, turn: ObservedTurn, ofReceipt = receiptStage): Stage {
  if (!call.result)
    return step('sent', turn.record.state === 'running' ? 'waiting' : 'unknown', 'The message tool’s result was not seen.');
  const receipt = sendLogOf(turn).receipts.find(
    ({ success, messageId }) => success && messageId === digestOf(messageIdOf(call) ?? ''),
  );
  if (receipt) return ofReceipt(receipt);
  const line = sendLogOf(turn).lines.find(
    ({ kind, id }) => kind === 'channel-sent' && id !== undefined && id === messageIdOf(call),
  );
  return line
    ? seenAt('sent', 'The gateway logged the send.', line.event)
    : awaitSend(turn, false, 'The message tool reports no error, but the gateway’s log has no line for this send.');
}
