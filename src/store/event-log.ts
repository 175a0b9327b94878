import { batch, signal } from '@preact/signals';
import { contextKind } from '../events/context.ts';
import type { Logged, TraceEvent } from '../events/event.ts';
import { lastAtOrBefore } from '../general/sorted.ts';
import type { Turn } from '../turns/checks/model.ts';
import { TurnLog } from '../turns/turn-log.ts';

export interface Caps {
  events: number;
  characters: number;
}

export const LIVE_CAPS: Caps = { events: 200_000, characters: 48 * 1024 * 1024 };
/** A file is bounded by its own size limit. */
export const NO_CAPS: Caps = { events: Infinity, characters: Infinity };

const SLICE = 20;
const RECHECK = 1000;
/** Eviction makes this much room, so that it is rare. */
const KEPT_SHARE = 0.75;

const sizeOf = (event: TraceEvent) => (event.kind === 'frame' ? event.text.length : JSON.stringify(event).length);

/** The panel's events and the turns derived from them. Work is done in short slices, so the panel stays responsive. */
export class EventLog {
  /** Oldest first. */
  readonly turns = signal<Turn[]>([]);
  /** Changes whenever `events` or `derived` has. */
  readonly revision = signal(0);
  /** Events that never reached the log, or have left it. */
  readonly lost = signal({ evicted: 0, paused: 0, invalid: 0 });
  events: Logged[] = [];
  derived = new TurnLog();

  readonly #caps: Caps;
  readonly #now: () => number;
  readonly #unused = new Set<Logged>();
  #byId = new Map<string, Turn>();
  #sorted: Turn[] = [];
  #read = 0;
  #nextKey = 0;
  #characters = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #dueAt = Infinity;
  #lastCost = 0;

  constructor(caps: Caps, now: () => number) {
    this.#caps = caps;
    this.#now = now;
  }

  /** How many of `events` have been read into turns. */
  get read(): number {
    return this.#read;
  }

  add(events: TraceEvent[]): void {
    for (const event of events) {
      if (event.kind === 'gap') this.#count(event.cause, event.count);
      this.events.push(Object.assign(event, { key: this.#nextKey++ }));
      this.#characters += sizeOf(event);
    }
    // A long reply is costly to judge, so it is judged less often while it streams.
    this.#schedule(Math.min(this.#lastCost * 2, 50));
  }

  position(key: number): number {
    return lastAtOrBefore(this.events, key, (event) => event.key);
  }

  event(key: number): Logged | undefined {
    const found = this.events[this.position(key)];
    return found?.key === key ? found : undefined;
  }

  /** Forgets every turn, but not what is known of the gateway. */
  clear(): void {
    this.lost.value = { evicted: 0, paused: 0, invalid: 0 };
    this.#keep(this.#contextOf(this.events), true);
    this.#work();
  }

  #count(cause: keyof EventLog['lost']['value'], count: number): void {
    this.lost.value = { ...this.lost.value, [cause]: this.lost.value[cause] + count };
  }

  #contextOf(events: Logged[]): Logged[] {
    const newest = new Map(events.map((event) => [contextKind(event), event]));
    newest.delete(undefined);
    return [...newest.values()].sort((a, b) => a.key - b.key);
  }

  #keep(events: Logged[], derivesAgain: boolean): void {
    this.events = events;
    this.#characters = events.reduce((sum, event) => sum + sizeOf(event), 0);
    this.#read = derivesAgain ? 0 : events.length;
    if (!derivesAgain) return;
    this.#unused.clear();
    this.derived = new TurnLog();
    this.#byId = new Map();
  }

  #isOver(share: number, events = this.events.length, characters = this.#characters): boolean {
    return events > this.#caps.events * share || characters > this.#caps.characters * share;
  }

  /** Events that told no turn anything go first. Only when that is not enough do the oldest turns go. */
  #evict(): void {
    const before = this.events.length;
    const dropWhileOver = (candidates: Iterable<Logged>) => {
      const dropped = new Set<Logged>();
      let characters = this.#characters;
      for (const event of candidates) {
        if (!this.#isOver(KEPT_SHARE, this.events.length - dropped.size, characters)) break;
        dropped.add(event);
        characters -= sizeOf(event);
      }
      return dropped;
    };
    const unused = dropWhileOver(this.#unused);
    for (const event of unused) this.#unused.delete(event);
    this.#keep(
      this.events.filter((event) => !unused.has(event)),
      false,
    );
    if (this.#isOver((1 + KEPT_SHARE) / 2)) {
      const oldest = [...dropWhileOver(this.events)];
      this.#keep([...this.#contextOf(oldest), ...this.events.slice(oldest.length)], true);
    }
    this.#count('evicted', before - this.events.length);
  }

  #schedule(delay: number): void {
    const dueAt = performance.now() + delay;
    if (dueAt >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#work(), delay);
  }

  #work(): void {
    this.#dueAt = Infinity;
    const start = performance.now();
    for (let event = this.events[this.#read]; event; event = this.events[this.#read]) {
      if (!this.derived.add(event) && !contextKind(event)) this.#unused.add(event);
      if (++this.#read % 16 === 0 && performance.now() - start > SLICE) break;
    }
    const changed = this.derived.refresh(this.#now());
    for (const turn of changed) this.#byId.set(turn.id, turn);
    if (changed.length || this.#byId.size !== this.#sorted.length)
      this.#sorted = [...this.#byId.values()].sort((a, b) => a.time - b.time);
    if (this.#read === this.events.length && this.#isOver(1)) this.#evict();
    this.#lastCost = performance.now() - start;
    // Drawing runs in the task that publishes, so after costly work it gets a task of its own.
    if (this.#lastCost > SLICE / 2) setTimeout(() => this.#publish());
    else this.#publish();
    if (this.#read < this.events.length) this.#schedule(0);
    else if (this.derived.waiting) this.#schedule(RECHECK);
  }

  #publish(): void {
    batch(() => {
      this.turns.value = this.#sorted;
      this.revision.value++;
    });
  }
}
