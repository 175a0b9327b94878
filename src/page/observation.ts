/** What the tap saw, untouched. It never leaves the page in this form. */
export type Observation = { time: number } & (
  | { kind: 'open'; socket: WebSocket }
  | { kind: 'close'; socket: WebSocket; code: number }
  | { kind: 'in' | 'out'; socket: WebSocket; data: string | number; asked?: boolean }
  | {
      kind: 'fetch';
      url: string;
      authorization: string | null;
      response?: Response;
      body?: string;
      error?: string;
      asked?: boolean;
    }
);

const MOST_QUEUED = 10_000;
const MOST_CHARACTERS = 16 * 1024 * 1024;

const sizeOf = (observation: Observation) =>
  'data' in observation && typeof observation.data === 'string' ? observation.data.length : 0;

/** Holds observations between the page's own handlers and the recorder's next task. */
export class ObservationQueue {
  /** How many were refused since the recorder last looked. */
  dropped = 0;
  onPush?: () => void;
  stopped = false;
  #items: Observation[] = [];
  #next = 0;
  #characters = 0;

  stop(): void {
    this.stopped = true;
    this.#items = [];
  }

  push(observation: Observation): void {
    if (this.stopped) return;
    if (this.#items.length - this.#next >= MOST_QUEUED || this.#characters > MOST_CHARACTERS) this.dropped++;
    else {
      this.#items.push(observation);
      this.#characters += sizeOf(observation);
    }
    this.onPush?.();
  }

  take(): Observation | undefined {
    const observation = this.#items[this.#next];
    if (!observation) return undefined;
    this.#characters -= sizeOf(observation);
    if (++this.#next * 2 >= this.#items.length) {
      this.#items = this.#items.slice(this.#next);
      this.#next = 0;
    }
    return observation;
  }
}

/** What the tap hands to the recorder. */
export interface Tap {
  queue: ObservationQueue;
  /** Ids of the panel's own requests, whose answers the page must not see. */
  privateIds: Set<string>;
  nativeSend: WebSocket['send'];
  nativeFetch: typeof fetch;
}
