import type { FrameEvent } from '../events/event.ts';
import { compact, type Fields, fieldsOf, parseJson, stringOf } from '../general/fields.ts';
import { TooDeep } from '../general/json.ts';
import { methodOfUnpaired, summarizeRequest } from '../openclaw/decode.ts';
import { DeltaTrimmer, deltaOf } from '../openclaw/deltas.ts';
import { METHODS } from '../openclaw/methods.ts';
import { type Credentials, isConfidential, mentionsSecret, REMOVED } from './credentials.ts';

export const LARGEST_FRAME = 4 * 1024 * 1024;
const MOST_PENDING = 1000;
const SAMPLE_LENGTH = 200;

type Read = Omit<FrameEvent, 'kind' | 'time' | 'socket' | 'direction' | 'size'>;

/** Turns one socket's frames into events that stand alone and hold no credential. */
export class FrameReader {
  readonly #socket: string;
  readonly #credentials: Credentials;
  readonly #trimmer = new DeltaTrimmer();
  readonly #pending = new Map<string, { method: string; request: FrameEvent['request'] }>();
  #lastSeq?: number;

  constructor(socket: string, credentials: Credentials) {
    this.#socket = socket;
    this.#credentials = credentials;
  }

  /** `data` is a frame's text, or the size of a binary one. `frame` is the parsed form of what the event holds. */
  read(direction: FrameEvent['direction'], data: string | number, time: number): { event: FrameEvent; frame?: Fields } {
    const base = {
      kind: 'frame',
      time,
      socket: this.#socket,
      direction,
      size: typeof data === 'string' ? data.length : data,
    } as const;
    const unread = (type: Read['type'], text = '') => ({ event: { ...base, type, name: '', text } });
    if (typeof data === 'number') return unread('binary');
    if (data.length > LARGEST_FRAME) return unread('too-large');
    try {
      const { frame, carried, intact } = this.#parse(data);
      if (typeof frame !== 'object')
        return unread('malformed', mentionsSecret(data) ? REMOVED : this.#credentials.hide(data).slice(0, SAMPLE_LENGTH));
      const read = this.#describe(fieldsOf(frame), time);
      const text = this.#redact(frame, read.name) || !intact ? JSON.stringify(frame) : data;
      return { event: compact({ ...base, ...read, text, carried: carried || undefined }), frame: fieldsOf(frame) };
    } catch (error) {
      if (error instanceof TooDeep || error instanceof RangeError) return unread('too-deep');
      throw error;
    }
  }

  /** `intact`: `data` still is this frame's JSON. */
  #parse(data: string): { frame: unknown; carried: number; intact?: boolean } {
    const { json, carried, keep } = this.#trimmer.trim(data);
    const frame = parseJson(json);
    const delta = deltaOf(frame);
    if (!delta) return { frame: carried ? parseJson(data) : frame, carried: 0, intact: true };
    const { holder, addition } = delta;
    const hidden = this.#credentials.hideUnfinished(holder.text);
    const added = stringOf(addition.holder[addition.field]);
    if (added && hidden !== holder.text) addition.holder[addition.field] = hidden.slice(-added.length);
    // Text that ends in what may be the start of a token is read again with the next delta.
    if (hidden === this.#credentials.hide(holder.text) && !this.#credentials.mayContinue(holder.text))
      keep?.(carried + hidden.length);
    holder.text = hidden;
    return { frame, carried };
  }

  #describe(fields: Fields, time: number): Omit<Read, 'text'> {
    const id = stringOf(fields.id);
    const read: Omit<Read, 'text'> = { type: 'unknown', name: '' };
    if (fields.type === 'req' && id && typeof fields.method === 'string') {
      Object.assign(read, { type: 'req', name: fields.method, id });
      const request = { time, ...summarizeRequest(fields.params) };
      this.#pending.set(id, { method: fields.method, request });
      for (const oldest of this.#pending.keys()) {
        if (this.#pending.size <= MOST_PENDING) break;
        this.#pending.delete(oldest);
      }
    } else if (fields.type === 'res' && id) {
      const asked = this.#pending.get(id);
      this.#pending.delete(id);
      const name = asked?.method ?? methodOfUnpaired(fields);
      Object.assign(read, { type: 'res', name, id, request: asked?.request });
    } else if (fields.type === 'event' && typeof fields.event === 'string') {
      Object.assign(read, { type: 'event', name: fields.event, skipped: this.#skippedBefore(fields.seq) });
    }
    return read;
  }

  /** Returns whether the frame was changed. */
  #redact(frame: unknown, name: string): boolean {
    if (METHODS.get(name)?.signsIn) this.#credentials.learnFrom(frame);
    const bodies = isConfidential(name) ? ['params', 'payload'].filter((field) => field in fieldsOf(frame)) : [];
    for (const field of bodies) fieldsOf(frame)[field] = REMOVED;
    return this.#credentials.remove(frame) || bodies.length > 0;
  }

  #skippedBefore(seq: unknown): number | undefined {
    if (typeof seq !== 'number' || !Number.isSafeInteger(seq) || seq < 0) return undefined;
    const skipped = seq - (this.#lastSeq ?? seq) - 1;
    this.#lastSeq = seq;
    return skipped > 0 ? skipped : undefined;
  }
}
