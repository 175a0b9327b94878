import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Parser } from 'htmlparser2';
import { compact, type Fields, fieldsOf, listOf, parseJson, stringOf } from '../../general/fields.ts';
import type { Send } from '../../normalizer/types.ts';
import { withoutCopyMark } from '../../openclaw/messages.ts';
import { KIND_OF_METHOD } from '../../openclaw/telegram.ts';
import { listen, stop } from '../gateway/loopback.ts';
import type { Refusal } from './stand-in.ts';
import { StandIn } from './stand-in.ts';
import { badRequest } from './telegram-limits.ts';

const READER = { id: 4242, is_bot: false, first_name: 'Reader' };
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

/** The words in the blocks of a rich message. */
function richText(node: unknown): string {
  if (typeof node === 'string') return node;
  if (Array.isArray(node)) return node.map(richText).join('');
  const { text, blocks, items, cells, markdown, html } = fieldsOf(node);
  return blocks || items || cells
    ? listOf(blocks ?? items ?? cells)
        .map(richText)
        .join('\n')
    : richText(text ?? markdown ?? html ?? '');
}

/** As Telegram shows it: without markup, and without blanks at its ends. */
function visibleText({ text, caption = text, parse_mode: mode, rich_message: rich }: Fields): string | undefined {
  if (rich) return richText(structured(rich)).trim();
  if (typeof caption !== 'string' || mode !== 'HTML') return stringOf(caption)?.trim();
  let visible = '';
  new Parser({ ontext: (part) => (visible += part) }).end(caption);
  return visible.trim();
}

const structured = (value: unknown) => (typeof value === 'string' ? parseJson(value) : value);

function sendOf(kind: Send['kind'], args: Fields): Send {
  const [firstOfAlbum] = listOf(structured(args.media));
  const replyTo = args.reply_to_message_id ?? fieldsOf(structured(args.reply_parameters)).message_id;
  const buttons = listOf(fieldsOf(structured(args.reply_markup)).inline_keyboard)
    .flatMap(listOf)
    .map((button) => String(fieldsOf(button).text));
  return compact({
    kind,
    text: visibleText(firstOfAlbum ? fieldsOf(firstOfAlbum) : args),
    files: Object.values(args).flatMap((value) => (value instanceof File ? withoutCopyMark(value.name) : [])),
    replyTo: replyTo === undefined ? undefined : String(replyTo),
    buttons: buttons.length ? buttons : undefined,
  });
}

/** These put a message in the chat too, but none that `sent` lists. */
const OTHER_MESSAGES = /^send(?:Poll|Sticker|Location|Venue|Contact|Dice|VideoNote)$/;

const errorOf = ({ code, description }: Refusal) => ({
  ok: false,
  error_code: code,
  description,
  ...(code === 429 && { parameters: { retry_after: Number(/retry after (\d+)/.exec(description)?.[1] ?? 1) } }),
});

/** Stands in for Telegram's Bot API. */
export class BotApi extends StandIn {
  readonly channel = 'telegram';
  #port = 0;
  readonly #server = http.createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));
  #updates: { update_id: number; message: Fields }[] = [];
  #lastId = 0;
  #wakePoll = () => {};

  async start(): Promise<this> {
    this.#port = await listen(this.#server);
    return this;
  }

  stop(): Promise<void> {
    this.#wakePoll();
    return stop(this.#server);
  }

  settings({ accounts, defaultAccount, tokenFile, proxy, webhookUrl, ...own }: Fields): Fields {
    return {
      // A draft comes and goes at its own pace, which would make `sent` differ from run to run.
      streaming: { mode: 'off' },
      ...own,
      botToken: '123456:not-a-real-token',
      apiRoot: `http://127.0.0.1:${this.#port}`,
      dmPolicy: 'allowlist',
      allowFrom: [String(READER.id)],
    };
  }

  async write(text: string): Promise<string> {
    const message = { ...this.#newMessage(), from: READER, text };
    this.chat.set(String(message.message_id), undefined);
    this.#updates.push({ update_id: message.message_id, message });
    this.#wakePoll();
    return String(message.message_id);
  }

  #newMessage() {
    return { message_id: ++this.#lastId, date: Math.floor(Date.now() / 1000), chat: CHAT, from: BOT };
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const method = /(\w*)(?:\?.*)?$/.exec(request.url ?? '')?.[1] ?? '';
    const args = await argumentsOf(request);
    const kind = KIND_OF_METHOD.get(method);
    const send = kind && sendOf(kind, args);
    const fault = send && (await badRequest(send, args, CHAT.id));
    const refusal = fault ? { code: 400, description: `Bad Request: ${fault}` } : kind && this.refusalOf(kind);
    if (refusal) this.refused++;
    if (/^(?:send(?!ChatAction)|edit|delete)/.test(method) && !/Webhook|Commands/.test(method)) this.calls.push(method);
    const answer = refusal ? errorOf(refusal) : { ok: true, result: send ? this.#take(send) : await this.#answer(method, args) };
    response.writeHead(refusal?.code ?? 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  }

  #take(send: Send): unknown {
    const { kind, replyTo } = send;
    // Telegram sends a reply to a missing message without the link.
    if (replyTo && !this.chat.has(replyTo)) delete send.replyTo;
    const message = { ...this.#newMessage(), [kind === 'text' ? 'text' : 'caption']: send.text };
    this.chat.set(String(message.message_id), send);
    return kind === 'album' ? [message, ...send.files.slice(1).map(() => this.#newMessage())] : message;
  }

  async #answer(method: string, args: Fields): Promise<unknown> {
    const id = Number(args.message_id);
    if (method === 'getMe') return BOT;
    if (method === 'getWebhookInfo') return { url: '', has_custom_certificate: false, pending_update_count: 0 };
    if (method === 'getUpdates') return this.#poll(Number(args.offset ?? 0), Number(args.timeout ?? 0) * 1000);
    if (OTHER_MESSAGES.test(method)) return this.#newMessage();
    if (method === 'deleteMessage') this.chat.delete(String(id));
    const edited = method.startsWith('editMessage') && this.chat.get(String(id));
    if (!edited) return true;
    edited.text = visibleText(args) ?? edited.text;
    return { message_id: id, date: Math.floor(Date.now() / 1000), chat: CHAT, from: BOT, text: edited.text };
  }

  async #poll(offset: number, timeout: number): Promise<unknown> {
    this.isConnected = true;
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
