import type { HttpEvent, TraceEvent } from '../events/event.ts';
import { bearerOf, bodyFields, credentialState } from '../events/http.ts';
import type { Reading } from '../events/reading.ts';
import { compact, type Fields, fieldsOf, stringOf } from '../general/fields.ts';
import { normalize } from '../normalizer/normalize.ts';
import { textsOf } from '../openclaw/blocks.ts';
import { Credentials } from '../redact/credentials.ts';
import { FrameReader } from '../redact/frame-reader.ts';
import type { Observation } from './observation.ts';

/** The gateway cuts these copies far below this. A longer one is left to the panel, to keep the page's tasks short. */
const LONGEST_READ = 16 * 1024;

/** The text of a frame that holds a finished reply. */
function replyIn({ event, payload }: Fields): string | undefined {
  const { data, message } = fieldsOf(payload);
  if (event === 'agent') return stringOf(fieldsOf(fieldsOf(data).terminalReply).text);
  return event === 'session.message' && fieldsOf(message).role === 'assistant'
    ? textsOf(fieldsOf(message)).join('\n')
    : undefined;
}

/** Turns what the tap saw into events: credentials out, then the normalizer's reading in. */
export class ObservationReader {
  readonly credentials = new Credentials();
  /** The gateway's socket, for the panel's questions. */
  socket?: WebSocket;
  /** How the page itself reaches the gateway over HTTP. This stays in the page. */
  http?: { base: string; authorization: string | null };
  readonly #sockets = new WeakMap<WebSocket, { id: string; reader: FrameReader }>();
  #release?: string;
  #allowExternalEmbedUrls = false;

  read(observation: Observation): TraceEvent {
    if (observation.kind === 'fetch') return this.#readFetch(observation);
    const { socket, time } = observation;
    const { id, reader } = this.#sockets.get(socket) ?? this.#add(socket);
    if (observation.kind === 'open' || observation.kind === 'close') {
      const ending =
        observation.kind === 'close' ? ({ state: 'closed', code: observation.code } as const) : ({ state: 'open' } as const);
      return { kind: 'socket', time, socket: id, url: this.credentials.hideInUrl(socket.url), ...ending };
    }
    const { event, frame = {} } = reader.read(observation.kind, observation.data, time);
    if (event.name === 'connect' && event.type === 'res' && frame.ok === true) {
      this.#release = stringOf(fieldsOf(fieldsOf(frame.payload).server).version);
      this.socket = socket;
    }
    return compact({ ...event, asked: observation.asked || undefined, reading: this.#reading(replyIn(frame)) });
  }

  #add(socket: WebSocket) {
    const id = Math.random().toString(36).slice(2, 10);
    const known = { id, reader: new FrameReader(id, this.credentials) };
    this.#sockets.set(socket, known);
    return known;
  }

  #reading(text: string | undefined): Reading | undefined {
    if (!text || text.length > LONGEST_READ) return undefined;
    const allowExternalEmbedUrls = this.#allowExternalEmbedUrls;
    return { allowExternalEmbedUrls, result: normalize(text, { release: this.#release, allowExternalEmbedUrls }) };
  }

  #readFetch({ time, url, authorization, response, body, error }: Observation & { kind: 'fetch' }): HttpEvent {
    if (authorization) this.credentials.learn(bearerOf(authorization));
    const facts = bodyFields(url, body);
    if (facts.config) {
      this.#allowExternalEmbedUrls = facts.config.allowExternalEmbedUrls === true;
      this.http = { base: url.replace(/(?:\/__openclaw)?\/control-ui-config\.json.*$/, ''), authorization };
    }
    return compact<HttpEvent>({
      kind: 'http',
      time,
      via: 'fetch',
      url: this.credentials.hideInUrl(url),
      status: response?.status ?? 0,
      credential: credentialState(authorization),
      contentType: response?.headers.get('content-type') ?? undefined,
      redirect: response?.redirected ? this.credentials.hideInUrl(response.url) : undefined,
      error,
      ...facts,
    });
  }
}
