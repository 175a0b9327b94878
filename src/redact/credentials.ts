import type { TraceEvent } from '../events/event.ts';
import { mapStrings } from '../general/json.ts';
import { PHRASES } from '../openclaw/phrases.ts';
import { readPartOf } from '../openclaw/routes.ts';
import type { Rewrite } from '../openclaw/shape.ts';
import { KnownSecrets } from './known-secrets.ts';
import { REMOVED, withoutSecretFields } from './secret-fields.ts';
import { replaceSpans } from './spans.ts';

const MOST_LEARNED = 1000;
/** A prompt can be far longer than a frame may be, and its turn still needs a row. */
const LONGEST_PROSE = 100_000;
/** The bytes of a file say nothing that is read. */
const INLINE_FILE = /^(data:[^,]{0,200},)[\s\S]{200,}/;

const dots = (secret: string) => secret.replace(/[^\n]/g, '•');

/** Removes what signs a user in: where it belongs and, once seen there, wherever else it turns up. */
export class Credentials {
  readonly #known = new KnownSecrets();

  learn(value: string): void {
    if (this.#known.count < MOST_LEARNED && value !== REMOVED && /[^•]/.test(value)) this.#known.learn(value);
  }

  /** Learns every secret field of a handshake frame. */
  learnFrom(json: unknown): void {
    withoutSecretFields(json, { text: (text) => text, secret: (value) => this.learn(value) });
  }

  /** Keeps the length, so that offsets in a stream still hold. `unfinished`: the text may stop inside a secret. */
  hide(text: string, unfinished = false): string {
    const setupCode = PHRASES.setupCode.exec(text)?.[1];
    if (setupCode) this.learn(setupCode);
    const spans = this.#known.spansIn(text);
    const cutAt = unfinished ? text.length : text.search(PHRASES.truncated);
    if (cutAt > 0) spans.push(...this.#known.openingAtEnd(text.slice(0, cutAt)));
    return spans.length ? replaceSpans(text, spans, dots) : text;
  }

  /** For any event but a frame. */
  hideInEvent<Event extends TraceEvent>(event: Event): Event {
    return mapStrings(event, (text, key) =>
      /^(?:url|redirect|src)$/.test(key) ? this.hideInRequest(text) : this.hide(text),
    ) as Event;
  }

  hideInRequest(address: string): string {
    return this.hide(readPartOf(address));
  }

  /** What may leave the page of one field of a frame. */
  readonly rewrite: Rewrite = (leaf, value) => {
    const hide = (text: string) => this.hide(text.replace(INLINE_FILE, '$1…'));
    if (leaf === 'free') return withoutSecretFields(value, { text: hide });
    if (typeof value !== 'string' || !value || (typeof leaf !== 'string' && leaf.has(value))) return value;
    if (leaf === 'presence') return REMOVED;
    if (leaf === 'message' || leaf === 'html') return this.hide(value);
    return leaf === 'prose' && value.length > LONGEST_PROSE ? `${this.hide(value.slice(0, LONGEST_PROSE), true)}…` : hide(value);
  };
}
