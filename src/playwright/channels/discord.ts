import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Fields } from '../../general/fields.ts';
import { compact, fieldsOf, listOf, parseJson, stringOf } from '../../general/fields.ts';
import type { Send } from '../../normalizer/types.ts';
import { withoutCopyMark } from '../../openclaw/messages.ts';
import { listen, stop } from '../gateway/loopback.ts';
import type { Crabline } from './install-discord.ts';
import { addDiscordPlugin, startCrabline } from './install-discord.ts';
import type { Host } from './stand-in.ts';
import { type Refusal, StandIn } from './stand-in.ts';

const READER = '135000000000004242';
const MESSAGE_PATH = /\/channels\/\d+\/messages(?:\/(\d+))?$/;

/** Discord has one kind of message, with or without files. */
function sendOf({ content, attachments, message_reference: reference }: Fields): Send {
  const files = listOf(attachments).map((file) => withoutCopyMark(String(fieldsOf(file).filename)));
  return compact({
    kind: files.length ? 'document' : 'text',
    text: stringOf(content) || undefined,
    files,
    replyTo: stringOf(fieldsOf(reference).message_id),
  });
}

/** Stands in for Discord: crabline's server, behind a proxy that notes what it accepts and can refuse a message. */
export class DiscordApi extends StandIn {
  readonly channel = 'discord';
  #crabline?: Crabline;
  #target = new URL('http://127.0.0.1');
  #host = '';
  readonly #sockets = new Set<Duplex>();
  readonly #server = http
    .createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()))
    .on('upgrade', (request, socket) => this.#tunnel(request, socket));

  async start(host: Host): Promise<this> {
    await addDiscordPlugin(host);
    this.#crabline = await startCrabline(host);
    this.#target = new URL(this.#crabline.manifest.endpoints.apiRoot);
    this.#host = `127.0.0.1:${await listen(this.#server)}`;
    this.env = { DISCORD_API_URL: `http://${this.#host}${this.#target.pathname}/v10` };
    return this;
  }

  async stop(): Promise<void> {
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all([this.#server.listening && stop(this.#server), this.#crabline?.close()]);
  }

  settings({ accounts, defaultAccount, proxy, ...own }: Fields): Fields {
    const { botToken: token, applicationId } = this.#crabline?.manifest ?? {};
    // In a server, the bot would greet its members in a run of its own.
    return {
      ...own,
      token,
      applicationId,
      dmPolicy: 'allowlist',
      allowFrom: [READER],
      groupPolicy: 'disabled',
      voice: { enabled: false },
    };
  }

  async write(text: string): Promise<string> {
    const inbound = this.#crabline?.createInbound({
      input: { conversation: { id: READER, kind: 'direct' }, senderId: READER, senderName: 'Reader', text },
    });
    if (!inbound) throw new Error('The Discord stand-in has not started.');
    const response = await fetch(inbound.providerUrl, {
      method: 'POST',
      headers: inbound.providerHeaders,
      body: JSON.stringify(inbound.providerBody),
    });
    const answer = fieldsOf(await response.json());
    if (!response.ok) throw new Error(`The Discord stand-in refused the reader’s message: ${answer.message}`);
    const id = String(fieldsOf(answer.message).id);
    this.chat.set(id, undefined);
    return id;
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const {
      method = 'GET',
      url = '',
      headers: { authorization = '', 'content-type': type = 'application/json' },
    } = request;
    const body = await buffer(request);
    const message = method !== 'GET' && MESSAGE_PATH.exec(url);
    if (message) this.calls.push(method);
    const refusal = message && method === 'POST' && this.refusalOf(type.startsWith('multipart/') ? 'document' : 'text');
    if (refusal) return this.#refuse(refusal, response);

    const answer = await fetch(this.#target.origin + url, {
      method,
      headers: { authorization, 'content-type': type },
      body: body.length ? body : undefined,
    });
    // The plugin opens its socket only at the origin of the API.
    const text = (await answer.text()).replaceAll(this.#target.host, this.#host);
    if (message && answer.ok) {
      const accepted = fieldsOf(parseJson(text));
      if (method === 'DELETE') this.chat.delete(message[1] ?? '');
      else this.chat.set(String(accepted.id), sendOf(accepted));
    } else if (message) this.refused++;
    response.writeHead(answer.status, { 'content-type': 'application/json' }).end(text);
  }

  #refuse({ code, description }: Refusal, response: http.ServerResponse): void {
    this.refused++;
    response
      .writeHead(code, { 'content-type': 'application/json' })
      .end(JSON.stringify({ message: description, ...(code === 429 && { retry_after: 1 }) }));
  }

  #tunnel({ url, headers }: http.IncomingMessage, socket: Duplex): void {
    const upstream = net.connect(Number(this.#target.port), this.#target.hostname);
    upstream.write(
      `GET ${url} HTTP/1.1\r\n${Object.entries(headers)
        .map(([name, value]) => `${name}: ${value}\r\n`)
        .join('')}\r\n`,
    );
    upstream
      .on('end', () => socket.end())
      .on('data', (chunk) => {
        this.isConnected ||= chunk.includes('"READY"');
        // READY gives the address at which to resume. Both ports have five digits, so the frame keeps its length.
        socket.write(chunk.toString('latin1').replaceAll(this.#target.host, this.#host), 'latin1');
      });
    for (const end of [socket, upstream]) {
      this.#sockets.add(end);
      end.on('error', () => end.destroy()).on('close', () => this.#sockets.delete(end));
    }
    socket.pipe(upstream);
  }
}
