import type { HttpEvent, TraceEvent } from '../events/event.ts';
import { bearerOf, bodyFields, credentialState } from '../events/http.ts';
import { promptKey } from '../events/prompt-key.ts';
import type { Reading } from '../events/reading.ts';
import { compact, fieldsOf, parseJson } from '../general/fields.ts';
import { normalize } from '../normalizer/normalize.ts';
import { decodeParsed, errorOf } from '../openclaw/decode.ts';
import type { Fact } from '../openclaw/facts.ts';
import { METHODS } from '../openclaw/methods.ts';
import { baseOf } from '../openclaw/routes.ts';
import { Credentials } from '../redact/credentials.ts';
import { FrameReader } from '../redact/frame-reader.ts';
import { LogCursor } from './log-cursor.ts';
import type { Observation } from './observation.ts';
import { AddedScripts } from './widget/added-scripts.ts';

/** The gateway cuts these copies far below this. A longer one is left to the panel, to keep the page's tasks short. */
const LONGEST_READ = 16 * 1024;

/** The text of a finished reply. */
function replyIn(fact: Fact): string | undefined {
  if (fact.kind === 'run-model-done') return fact.content?.texts.join('\n');
  return fact.kind === 'message' && fact.message.kind === 'reply' ? fact.message.texts.join('\n') : undefined;
}

/** Turns what the tap saw into events: credentials out, then the normalizer's reading in. */
export class ObservationReader {
  readonly credentials = new Credentials();
  readonly addedScripts = new AddedScripts();
  /** The gateway's socket, for the panel's questions. */
  socket?: WebSocket;
  /** How the page itself reaches the gateway over HTTP. This stays in the page. */
  http?: { base: string; authorization: string | null };
  surfaceUrl?: string;
  log = new LogCursor();
  /** Until then its credentials are not known, so nothing that the page shows or loads can be passed on. */
  hasSignedIn = false;
  readonly #sockets = new WeakMap<WebSocket, { id: string; reader: FrameReader }>();
  #release?: string;
  #allowExternalEmbedUrls = false;

  /** A digest is made after redaction, as the socket's copy of the prompt is. */
  readonly promptKey = (text: string): string => promptKey(this.credentials.hide(text.slice(0, 4000)));

  read(observation: Observation): TraceEvent {
    if (observation.kind === 'fetch') return this.#readFetch(observation);
    const { socket, time } = observation;
    const { id, reader } = this.#sockets.get(socket) ?? this.#add(socket);
    if (observation.kind === 'open' || observation.kind === 'close') {
      const ending =
        observation.kind === 'close' ? ({ state: 'closed', code: observation.code } as const) : ({ state: 'open' } as const);
      return this.credentials.hideInEvent({ kind: 'socket', time, socket: id, url: socket.url, ...ending });
    }
    const { event, frame = {} } = reader.read(observation.kind, observation.data, time);
    this.hasSignedIn ||= event.type === 'res';
    const documentId = event.request?.docId ?? event.request?.viewId;
    // The document runs as it was sent, with any credential that the event has lost.
    const html =
      documentId && fieldsOf(frame.payload).html && fieldsOf(fieldsOf(parseJson(String(observation.data))).payload).html;
    if (documentId && typeof html === 'string' && !observation.asked) this.addedScripts.noteDocument(documentId, html);
    if (observation.asked && event.name === 'logs.tail' && event.type === 'res')
      this.log.note(String(observation.data), errorOf(frame));
    // History is long, and holds nothing that the page needs.
    const facts =
      event.type === 'event' || METHODS.get(event.name)?.lasting?.includes(event.type) ? decodeParsed(event, frame) : [];
    this.surfaceUrl = facts.find((fact) => fact.kind === 'surface')?.url ?? this.surfaceUrl;
    const hello = facts.find((fact) => fact.kind === 'hello');
    if (hello) {
      this.#release = hello.version;
      this.socket = socket;
      this.log = new LogCursor();
    }
    return compact({ ...event, asked: observation.asked || undefined, reading: this.#reading(facts.map(replyIn).find(Boolean)) });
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

  #readFetch({ time, url, authorization, response, body, error, asked }: Observation & { kind: 'fetch' }): HttpEvent {
    if (authorization) this.credentials.learn(bearerOf(authorization));
    const facts = bodyFields(url, body);
    if (facts.config) {
      this.#allowExternalEmbedUrls = facts.config.allowExternalEmbedUrls === true;
      this.http = { base: baseOf(url), authorization };
    }
    const event = compact<HttpEvent>({
      kind: 'http',
      time,
      via: 'fetch',
      url,
      status: response?.status ?? 0,
      credential: credentialState(authorization),
      contentType: response?.headers.get('content-type') ?? undefined,
      redirect: response?.redirected ? response.url : undefined,
      error,
      asked,
      length: (asked && !facts.check && Number(response?.headers.get('content-length'))) || undefined,
      ...facts,
    });
    return this.credentials.hideInEvent(event);
  }
}
