import { RECEIPT_LINE, RECEIPTS_METHOD } from '../openclaw/receipts.ts';
import { receiptOfSend } from '../plugin/receipt-of.ts';
import { agent, assistant, run, SESSION, stored, user } from './frames.ts';
import { Traffic } from './traffic.ts';

export const INBOUND = 'Inbound message telegram:4242 -> @bot (direct, 3 chars)';
export const TEXT_SENT =
  'telegram outbound send ok accountId=default chatId=4242 messageId=4 operation=sendMessage deliveryKind=text';
export const toolSent = (index = 0) =>
  TEXT_SENT.replace('messageId=4', `messageId=${90 + index}`).replace('sendMessage', 'sendPhoto');
export const refusedLine = (method, words) => `telegram block reply failed: GrammyError: Call to '${method}' failed! (${words})`;

/** A turn that came from a channel. `calls` are the arguments of the message tool, and `more` goes into the stored reply. */
export function onChannel(
  reply,
  { channel = 'telegram', calls = [], more, traffic = new Traffic(), sessionKey = SESSION, id = 'r' } = {},
) {
  const timestamp = traffic.time;
  const prompt = { ...user(id), idempotencyKey: 'channel-user:v1:abc', timestamp };
  prompt.__openclaw.transport = { channel, messageId: '7' };
  const used = calls.flatMap((args, index) => [
    agent(id, 'tool', { phase: 'start', name: 'message', toolCallId: `c${index}`, args }),
    agent(id, 'tool', {
      phase: 'result',
      name: 'message',
      toolCallId: `c${index}`,
      isError: false,
      result: { details: { messageId: `${90 + index}` } },
    }),
  ]);
  const frames = run(id, reply, sessionKey).with(
    1,
    stored(assistant(id, reply, { timestamp: timestamp + 100, ...more }), sessionKey),
  );
  traffic.promptedAt = timestamp;
  return traffic.frames(stored(prompt, sessionKey), used, frames);
}

/** Reads the log some time after the run. Its first line is from before the model began, and the others from after. */
export function readLog(traffic, messages, { after = 2000, level = 'INFO', truncated } = {}) {
  const lines = messages.map((message, index) =>
    JSON.stringify({
      time: new Date(traffic.promptedAt + (index || message !== INBOUND ? 200 : 50)),
      message,
      _meta: { logLevelName: level },
    }),
  );
  traffic.time += after;
  return traffic.call('logs.tail', {}, { lines, truncated });
}

/** The line that the plugin logs for a send. */
export const receiptLine = (receipt) => RECEIPT_LINE + JSON.stringify(receipt);

export const receiptFor = (traffic, { content = '', runId = 'r', channel = 'telegram', after = 200, ...event }) =>
  receiptOfSend({ to: '4242', success: !event.error, content, ...event }, { time: traffic.promptedAt + after, runId, channel });

/** The plugin answers with a receipt for each of these events of `message_sent`, and the log has nothing. */
export function readReceipts(traffic, sends, after = 11_000) {
  traffic.time += after;
  const receipts = sends.map((send, index) => receiptFor(traffic, { after: 200 + index, ...send }));
  return readLog(traffic.call(RECEIPTS_METHOD, {}, { runIds: ['r'], receipts }), [], { after: 0 });
}
