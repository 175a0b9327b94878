import { digestOf } from '../general/digest.ts';
import type { Fields } from '../general/fields.ts';
import { compact, stringOf } from '../general/fields.ts';
import type { SendReceipt } from '../openclaw/receipts.ts';
import { measure } from '../openclaw/receipts.ts';

const LONGEST_ERROR = 300;
const MOST_DROPPED = 50;

/** A channel's error can repeat the chat's id, the message, or an address with the bot's token. */
function errorWithoutChat(error: string, { to, content }: Fields): string {
  const [line = ''] = error.split('\n', 1);
  const chat = stringOf(to)?.replace(/^(?:\w+:)+/, '');
  const pieces = [chat, ...(stringOf(content)?.split('\n') ?? [])].filter((piece) => piece && piece.trim().length > 3);
  return pieces
    .reduce<string>((text, piece = '') => text.replaceAll(piece, '…'), line)
    .replace(/https?:\/\/\S+|\S+@\S+|\d{5,}|"[^"]*"/g, '…')
    .slice(0, LONGEST_ERROR);
}

export function receiptOfSend(
  event: Fields,
  known: Pick<SendReceipt, 'time' | 'runId' | 'channel' | 'uploadRefused'>,
): SendReceipt {
  const { letters, dropped } = measure(stringOf(event.content) ?? '');
  const error = stringOf(event.error);
  return compact({
    ...known,
    success: event.success === true,
    messageId: event.messageId ? digestOf(String(event.messageId)) : undefined,
    error: error && errorWithoutChat(error, event),
    letters,
    dropped: dropped.length ? dropped.slice(0, MOST_DROPPED) : undefined,
  });
}
