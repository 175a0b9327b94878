import { keepNewest } from '../general/keep-newest.ts';
import type { Credentials } from './credentials.ts';

/** How far back a secret that the next delta completes can have begun, with its escapes. */
const OVERLAP = 120;
const MOST_STREAMS = 32;

/** Hides credentials in a text that arrives in pieces, although no piece holds one whole. */
export class StreamHider {
  readonly #credentials: Credentials;
  /** The end of each stream, as it was sent and as it was passed on. */
  readonly #tails = new Map<string, { sent: string; passed: string }>();

  constructor(credentials: Credentials) {
    this.#credentials = credentials;
  }

  /** `text` follows `carried` characters of earlier deltas. Where those now read differently, fewer are carried. */
  hide(stream: string, text: string, carried: number): { text: string; carried: number } {
    const tail = (carried > 0 && this.#tails.get(stream)) || { sent: '', passed: '' };
    const sent = tail.sent + text;
    // The overlap's own opening may be the rest of a secret, and too short to be found again.
    const settled = Math.floor(tail.passed.length / 2);
    const passed = tail.passed.slice(0, settled) + this.#credentials.hide(sent, true).slice(settled);
    this.#tails.delete(stream);
    this.#tails.set(stream, { sent: sent.slice(-2 * OVERLAP), passed: passed.slice(-2 * OVERLAP) });
    keepNewest(this.#tails, MOST_STREAMS);
    const kept = passed.startsWith(tail.passed) ? tail.passed.length : settled;
    return { text: passed.slice(kept), carried: carried - tail.passed.length + kept };
  }
}
