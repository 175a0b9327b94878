import type { FrameEvent } from '../events/event.ts';
import { compact, type Fields, fieldsOf, isFields } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
import { keepNewest } from '../general/keep-newest.ts';
import { methodOfUnpaired, shapeOf, summarizeRequest } from '../openclaw/decode.ts';
import { DeltaTrimmer, replyDeltaOf } from '../openclaw/deltas.ts';
import { METHODS } from '../openclaw/methods.ts';
import { keep } from '../openclaw/shape.ts';
import type { Credentials } from './credentials.ts';
import { StreamHider } from './stream-hider.ts';

/** Of what is kept of a frame, which leaves out the bytes of files. */
export const LARGEST_FRAME = 4 * 1024 * 1024;
const MOST_PENDING = 1000;
const LONGEST_NAME = 200;

type Head = Pick<FrameEvent, 'type' | 'name' | 'id' | 'request' | 'skipped'>;

/** Turns one socket's frames into events that stand alone, and hold only the fields that are read and no credential. */
export class FrameReader {
  readonly #socket: string;
  readonly #credentials: Credentials;
  readonly #trimmer = new DeltaTrimmer();
  readonly #streams: StreamHider;
  readonly #pending = new Map<string, { method: string; request: FrameEvent['request'] }>();
  #lastSeq?: number;

  constructor(socket: string, credentials: Credentials) {
    this.#socket = socket;
    this.#credentials = credentials;
    this.#streams = new StreamHider(credentials);
  }

  /** `data` is a frame's text, or the size of a binary one. `frame` is the parsed form of what the event holds. */
  read(direction: FrameEvent['direction'], data: string | number, time: number): { event: FrameEvent; frame?: Fields } {
    const size = typeof data === 'string' ? data.length : data;
    const listed = (head: Head): FrameEvent =>
      compact({ kind: 'frame', time, socket: this.#socket, direction, size, ...head, text: '' });
    if (typeof data === 'number') return { event: listed({ type: 'binary', name: '' }) };

    const { frame: whole, carried } = this.#trimmer.parse(data);
    const head = isFields(whole) ? this.#headOf(whole, time) : undefined;
    if (!head) return { event: listed({ type: unreadType(whole, size), name: '' }) };
    const shape = shapeOf(head);
    if (!shape || !(METHODS.has(head.name) || fieldsOf(fieldsOf(whole).payload).runId)) return { event: listed(head) };

    if (METHODS.get(head.name)?.signsIn) this.#credentials.learnFrom(whole);
    const { excerpt } = METHODS.get(head.name) ?? {};
    if (excerpt && isFields(whole)) whole.payload = excerpt(fieldsOf(whole.payload));
    const delta = replyDeltaOf(whole);
    const piece = delta && this.#streams.hide(delta.runId, delta.holder.text, carried);
    if (piece) delta.holder.text = piece.text;
    const frame = fieldsOf(keep(shape, whole, this.#credentials.rewrite));
    const text = JSON.stringify(frame);
    if (text.length > LARGEST_FRAME) return { event: listed({ ...head, type: 'too-large' }) };
    return { event: compact({ ...listed(head), text, carried: piece?.carried || undefined }), frame };
  }

  #headOf(fields: Fields, time: number): Head | undefined {
    const [id, method, event] = [fields.id, fields.method, fields.event].map((value) =>
      typeof value === 'string' ? this.#credentials.hide(value.slice(0, LONGEST_NAME)) : undefined,
    );
    if (fields.type === 'event' && event !== undefined)
      return { type: 'event', name: event, skipped: this.#skippedBefore(fields.seq) };
    if (fields.type === 'req' && id && method !== undefined) {
      const subject = METHODS.has(method) ? summarizeRequest(fields.params, this.#credentials.rewrite) : {};
      this.#pending.set(id, { method, request: { time, ...subject } });
      keepNewest(this.#pending, MOST_PENDING);
      return { type: 'req', name: method, id };
    }
    if (fields.type !== 'res' || !id) return undefined;
    const asked = this.#pending.get(id);
    this.#pending.delete(id);
    return { type: 'res', name: asked?.method ?? methodOfUnpaired(fields), id, request: asked?.request };
  }

  #skippedBefore(seq: unknown): number | undefined {
    if (typeof seq !== 'number' || !Number.isSafeInteger(seq) || seq < 0) return undefined;
    const skipped = seq - (this.#lastSeq ?? seq) - 1;
    this.#lastSeq = seq;
    return skipped > 0 ? skipped : undefined;
  }
}

function unreadType(json: unknown, size: number): FrameEvent['type'] {
  if (typeof json !== 'object') return size > LARGEST_FRAME ? 'too-large' : 'malformed';
  return isTooDeep(json) ? 'too-deep' : 'unknown';
}
