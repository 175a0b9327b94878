import { fieldsOf } from '../../../general/fields.ts';
import { normalizeMessageCall } from '../../../normalizer/normalize.ts';
import type { Send } from '../../../normalizer/types.ts';
import { isSendingCall } from '../../../openclaw/tools.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { ToolCall } from '../../turn.ts';

export interface MessageCall {
  call: ToolCall;
  text: string;
  sources: string[];
  sends: Send[];
  /** It is for the turn's own channel. */
  isForReader: boolean;
}

/** What the message tool was told to send. */
export function messageCalls(tools: ToolCall[], { record }: ObservedTurn): MessageCall[] {
  return tools.flatMap((call) => {
    const args = fieldsOf(call.args);
    if (call.name !== 'message' || !isSendingCall(args) || args.dryRun === true) return [];
    const { text, attachments, sends = [] } = normalizeMessageCall(args, record.options);
    // A call for a channel that is not set up goes to the reader too, and its result says so.
    const wentToReader = fieldsOf(call.result?.fields.details).sourceReplyRoute === 'current-source';
    const isForReader = wentToReader || args.channel === undefined || args.channel === record.channel?.name;
    return { call, text, sources: attachments.map(({ source }) => source), sends, isForReader };
  });
}

/** Those that the turn's reader has got. */
export const sentCalls = (calls: MessageCall[]): MessageCall[] =>
  calls.filter(({ call, isForReader }) => isForReader && call.failed === false);
