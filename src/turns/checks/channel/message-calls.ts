import { fieldsOf, stringOf } from '../../../general/fields.ts';
import type { Outgoing } from '../../../normalizer/channels/channel-rules.ts';
import { messageToolMedia } from '../../../openclaw/tools.ts';
import type { ObservedTurn } from '../check.ts';
import type { ToolCall } from '../turn.ts';

export type MessageCall = Outgoing & { call: ToolCall };

/** What the message tool was told to send on the turn's own channel. */
export function messageCalls(tools: ToolCall[], { record }: ObservedTurn): MessageCall[] {
  return tools.flatMap((call) => {
    const args = fieldsOf(call.args);
    const { action = 'send', channel = record.channel?.name, message = args.text, asVoice, replyTo } = args;
    if (call.name !== 'message' || action !== 'send' || channel !== record.channel?.name) return [];
    const sources = [...new Set(messageToolMedia(args).read.map(({ source }) => source))];
    return { call, sources, text: stringOf(message) ?? '', audioAsVoice: asVoice === true, replyTo: stringOf(replyTo) };
  });
}
