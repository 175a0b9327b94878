import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Parser } from 'htmlparser2';
import { compact, type Fields, fieldsOf, listOf, parseJson, stringOf } from '../../general/fields.ts';
import type { Send } from '../../normalizer/types.ts';
import { withoutCopyMark } from '../../openclaw/messages.ts';
import { KIND_OF_METHOD } from '../../openclaw/telegram.ts';
import { listen, stop } from '../gateway/loopback.ts';

/** What Telegram answers in place of taking a message: to one kind, or else to all. */
export interface Refusal {
  kind?: Send['kind'];
  code: number;
  description: string;
}

export const READER = { id: 4242, is_bot: false, first_name: 'Reader' };
const BOT = { id: 123456, is_bot: true, first_name: 'Bot', username: 'scripted_bot' };
const CHAT = { id: READER.id, type: 'private', first_name: READER.first_name };
const LONGEST_POLL = 10_000;
const UNQUOTED_NAME = /(?<=;filename=)[^"\r\n]+(?=\r\ncontent-type:)/gi;

/** A call is JSON, or a form if it uploads files. */
async function argumentsOf(request: http.IncomingMessage): Promise<Fields> {
  const type = request.headers['content-type'] ?? '';
  const body = await buffer(request);
  if (!type.startsWith('multipart/')) return fieldsOf(parseJson(body.toString()));
  // The gateway's client leaves a file's name unquoted, which a strict parser refuses once it has a space.
  const quoted = Buffer.from(body.toString('latin1').replace(UNQUOTED_NAME, '"$&"'), 'latin1');
  return Object.fromEntries(await new Response(quoted, { headers: { 'content-type': type } }).formData());
}

/** As Telegram shows it: without markup, and without blanks at its ends. */
function visibleText({ text, caption = text, parse_mode: mode }: Fields): string | undefined {
  if (typeof caption !== 'string' || mode !== 'HTML') return stringOf(caption)?.trim();
  let visible = '';
  new Parser({ ontext: (part) => (visible += part) }).end(caption);
  return visible.trim();
}

const structured = (value: unknown) => (typeof value === 'string' ? parseJson(value) : value);

function sendOf(kind: Send['kind'], args: Fields): Send {
  const [firstOfAlbum] = listOf(structured(args.media));
  const replyTo = args.reply_to_message_id ?? fieldsOf(structured(args.reply_parameters)).message_id;
  return compact({
    kind,
    text: visibleText(firstOfAlbum ? fieldsOf(firstOfAlbum) : args),
    files: Object.values(args).flatMap((value) => (value instanceof File ? withoutCopyMark(value.name) : [])),
    replyTo: replyTo === undefined ? undefined : String(replyTo),
  });
}

/** Stands in for Telegram's Bot API on loopback, with one reader in a private chat. */
export class BotApi {
  port = 0;
  refusal?: Refusal;
  /** How many messages it has refused. */
  refused = 0;
  /** The gateway has begun to ask for messages. */
  isPolled = false;
  /** What the bot has in the chat, by message id. A draft that it deletes is gone, and one that it edits has its last text. */
  readonly #shown = new Map<number, Send>();
  readonly #server = http.createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));
  #updates: { update_id: number; message: Fields }[] = [];
  #lastId = 0;
  #wakePoll = () => {};

  async start(): Promise<this> {
    this.port = await listen(this.#server);
    return this;
  }

  stop(): Promise<void> {
    this.#wakePoll();
    return stop(this.#server);
  }

  /** The reader writes to the bot. Returns the message's id. */
  write(text: string): number {
    const message = { ...this.#newMessage(), from: READER, text };
    this.#updates.push({ update_id: message.message_id, message });
    this.#wakePoll();
    return message.message_id;
  }

  /** What the reader has got since one of their messages. */
  sentAfter(messageId: number): Send[] {
    return [...this.#shown].flatMap(([id, send]) => (id > messageId ? send : []));
  }

  #newMessage() {
    return { message_id: ++this.#lastId, date: Math.floor(Date.now() / 1000), chat: CHAT, from: BOT };
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const method = /(\w*)(?:\?.*)?$/.exec(request.url ?? '')?.[1] ?? '';
    const args = await argumentsOf(request);
    const kind = KIND_OF_METHOD.get(method);
    const refusal = kind && (this.refusal?.kind ?? kind) === kind ? this.refusal : undefined;
    if (refusal) this.refused++;
    const answer = refusal
      ? { ok: false, error_code: refusal.code, description: refusal.description }
      : { ok: true, result: kind ? this.#take(kind, args) : await this.#answer(method, args) };
    response.writeHead(refusal?.code ?? 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  }

  #take(kind: Send['kind'], args: Fields): unknown {
    const send = sendOf(kind, args);
    const message = { ...this.#newMessage(), [kind === 'text' ? 'text' : 'caption']: send.text };
    this.#shown.set(message.message_id, send);
    return kind === 'album' ? [message, ...send.files.slice(1).map(() => this.#newMessage())] : message;
  }

  async #answer(method: string, args: Fields): Promise<unknown> {
    const id = Number(args.message_id);
    if (method === 'getMe') return BOT;
    if (method === 'getWebhookInfo') return { url: '', has_custom_certificate: false, pending_update_count: 0 };
    if (method === 'getUpdates') return this.#poll(Number(args.offset ?? 0), Number(args.timeout ?? 0) * 1000);
    if (method === 'deleteMessage') this.#shown.delete(id);
    const edited = method.startsWith('editMessage') && this.#shown.get(id);
    if (!edited) return true;
    edited.text = visibleText(args) ?? edited.text;
    return { message_id: id, date: Math.floor(Date.now() / 1000), chat: CHAT, from: BOT, text: edited.text };
  }

  async #poll(offset: number, timeout: number): Promise<unknown> {
    this.isPolled = true;
    this.#wakePoll();
    this.#updates = this.#updates.filter(({ update_id }) => update_id >= offset);
    if (this.#updates.length) return this.#updates;
    await new Promise<void>((resolve) => {
      this.#wakePoll = resolve;
      setTimeout(resolve, Math.min(timeout, LONGEST_POLL)).unref();
    });
    return this.#updates;
  }
}
