/** What the tap saw, untouched. It never leaves the page in this form. */
export type Sighting = { time: number } & (
  | { kind: 'open'; socket: WebSocket }
  | { kind: 'close'; socket: WebSocket; code: number }
  | { kind: 'in' | 'out'; socket: WebSocket; data: string | number; asked?: boolean }
  | { kind: 'fetch'; url: string; authorization: string | null; response?: Response; body?: string; error?: string }
);

const MOST_QUEUED = 10_000;
const MOST_CHARACTERS = 16 * 1024 * 1024;

const sizeOf = (sighting: Sighting) => ('data' in sighting && typeof sighting.data === 'string' ? sighting.data.length : 0);

/** Holds sightings between the page's own handlers and the recorder's next task. */
export class SightingQueue {
  /** How many were refused since the recorder last looked. */
  dropped = 0;
  onPush?: () => void;
  #items: Sighting[] = [];
  #next = 0;
  #characters = 0;

  push(sighting: Sighting): void {
    if (this.#items.length - this.#next >= MOST_QUEUED || this.#characters > MOST_CHARACTERS) this.dropped++;
    else {
      this.#items.push(sighting);
      this.#characters += sizeOf(sighting);
    }
    this.onPush?.();
  }

  take(): Sighting | undefined {
    const sighting = this.#items[this.#next];
    if (!sighting) return undefined;
    this.#characters -= sizeOf(sighting);
    if (++this.#next * 2 >= this.#items.length) {
      this.#items = this.#items.slice(this.#next);
      this.#next = 0;
    }
    return sighting;
  }
}

/** What the tap hands to the recorder. */
export interface Tap {
  queue: SightingQueue;
  /** Ids of the panel's own requests, whose answers the page must not see. */
  privateIds: Set<string>;
  nativeSend: WebSocket['send'];
  nativeFetch: typeof fetch;
}
