import { DEEPEST_JSON, mapStrings, TooDeep } from '../general/json.ts';

export const REMOVED = '[removed]';

const SECRET_FIELD =
  /(?:token|password|passphrase|secret|signature|api_?key|private_?key|authorization|cookie|nonce|recoveryScope)s?$/i;
/** Shorter values turn up in ordinary text by chance. */
const SHORTEST_LEARNED = 8;
const SHORTEST_PREFIX = 5;
const MOST_LEARNED = 64;

/** Requests whose bodies are settings, keys or keystrokes, where a secret can hide in any field. */
export const isConfidential = (name: string): boolean =>
  /^(?:config\.(?!changed)|secrets?\.|wizard\.|terminal\.|device\.|node\.pair|models\.auth|web\.login|skills\.update|talk\.|logs\.|env\.|openclaw\.)/.test(
    name,
  );

export const mentionsSecret = (text: string): boolean => /token|password|secret|signature|key|auth/i.test(text);

/** Removes what signs a user in, by field name and, once seen there, wherever else the value turns up. */
export class Credentials {
  readonly #known = new Set<string>();

  learn(value: string): void {
    if (value.length < SHORTEST_LEARNED) return;
    this.#known.add(value).add(encodeURIComponent(value.toWellFormed()));
    for (const oldest of this.#known) if (this.#known.size > MOST_LEARNED) this.#known.delete(oldest);
  }

  /** Keeps the length, so that offsets in a stream still hold. */
  hide(text: string): string {
    let hidden = text;
    for (const value of this.#known) if (hidden.includes(value)) hidden = hidden.replaceAll(value, '•'.repeat(value.length));
    return hidden;
  }

  /** Also hides the start of a value that the next delta may complete. */
  hideUnfinished(text: string): string {
    let hidden = this.hide(text);
    for (const value of this.#known) {
      const start = hidden.indexOf(value.slice(0, SHORTEST_PREFIX), hidden.length - value.length);
      if (start >= 0 && value.startsWith(hidden.slice(start))) hidden = hidden.slice(0, start).padEnd(hidden.length, '•');
    }
    return hidden;
  }

  /** Whether a text ends in the first few characters of a value, too few to hide. */
  mayContinue(text: string): boolean {
    const tails = Array.from({ length: SHORTEST_PREFIX - 1 }, (_, index) => text.slice(-index - 1));
    return text !== '' && [...this.#known].some((value) => tails.some((tail) => value.startsWith(tail)));
  }

  hideInUrl(url: string): string {
    return this.hide(url.split('#')[0] ?? '')
      .replace(/([?&](?:token|password)=)[^&]*/gi, `$1removed`)
      .replace(/^(\w+:\/\/)[^/@]*@/, '$1removed@');
  }

  /** Learns every secret field of a handshake frame. */
  learnFrom(json: unknown): void {
    mapStrings(json, (text, key) => {
      if (SECRET_FIELD.test(key) && key !== 'nonce') this.learn(text);
      return text;
    });
  }

  /** Removes credentials from parsed JSON in place, since nearly all frames have none. Returns whether it had any. */
  remove(json: unknown, field = '', depth = 0): boolean {
    if (typeof json !== 'object' || json === null) return false;
    if (depth > DEEPEST_JSON) throw new TooDeep();
    const holder = json as Record<string, unknown>;
    let changed = false;
    for (const key of Object.keys(holder)) {
      const value = holder[key];
      const name = Array.isArray(json) ? field : key;
      if (typeof value !== 'string') changed = this.remove(value, name, depth + 1) || changed;
      else if (value) {
        holder[key] = SECRET_FIELD.test(name) ? REMOVED : this.hide(value);
        changed ||= holder[key] !== value;
      }
    }
    return changed;
  }
}
