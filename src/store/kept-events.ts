import { contextOf } from '../events/context.ts';
import type { Logged, TraceEvent } from '../events/event.ts';
import { lastAtOrBefore } from '../general/sorted.ts';

export interface Caps {
  events: number;
  characters: number;
}

export const LIVE_CAPS: Caps = { events: 200_000, characters: 48 * 1024 * 1024 };
/** A file is bounded by its own size limit. */
export const NO_CAPS: Caps = { events: Infinity, characters: Infinity };

/** Eviction makes this much room, so that it is rare. */
const KEPT_SHARE = 0.75;

const sizeOf = (event: TraceEvent) => (event.kind === 'frame' ? event.text.length : JSON.stringify(event).length);

/** The events of a log, numbered and within its caps. */
export class KeptEvents {
  list: Logged[] = [];
  nextKey = 0;
  characters = 0;
  readonly #caps: Caps;
  #unused: Logged[] = [];

  constructor(caps: Caps) {
    this.#caps = caps;
  }

  get isFull(): boolean {
    return this.#isOver(1, this.list.length);
  }

  add(event: TraceEvent): void {
    this.list.push(Object.assign(event, { key: this.nextKey++ }));
    this.characters += sizeOf(event);
  }

  markUnused(event: Logged): void {
    this.#unused.push(event);
  }

  position(key: number): number {
    return lastAtOrBefore(this.list, key, (event) => event.key);
  }

  /** Events that told no turn anything go first. If the oldest of the others go too, returns the first key that stays. */
  evict(): number | undefined {
    const unused = new Set(this.#unused.splice(0, this.#dropCount(this.#unused)));
    this.list = this.list.filter((event) => !unused.has(event));
    if (!this.#isOver((1 + KEPT_SHARE) / 2, this.list.length)) return undefined;
    const oldest = this.list.splice(0, this.#dropCount(this.list));
    const firstKept = this.list[0]?.key ?? this.nextKey;
    const context = contextOf(oldest);
    for (const event of context) this.characters += sizeOf(event);
    this.list = [...context, ...this.list];
    return firstKept;
  }

  /** How many of these, from the first on, have to go to make room. Their size is taken off. */
  #dropCount(candidates: Logged[]): number {
    let count = 0;
    for (const event of candidates) {
      if (!this.#isOver(KEPT_SHARE, this.list.length - count)) break;
      this.characters -= sizeOf(event);
      count++;
    }
    return count;
  }

  #isOver(share: number, events: number): boolean {
    return events > this.#caps.events * share || this.characters > this.#caps.characters * share;
  }
}
