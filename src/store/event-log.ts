import { batch, signal } from '@preact/signals';
import { contextKind, contextOf } from '../events/context.ts';
import type { Logged, TraceEvent } from '../events/event.ts';
import type { Turn } from '../turns/turn.ts';
import { TurnLog } from '../turns/turn-log.ts';
import { Cleared } from './cleared.ts';
import { type Caps, KeptEvents } from './kept-events.ts';

/** How long one task may file events, and then how long it may judge turns. */
const SLICE = 10;
const RECHECK = 1000;
const NOTHING_LOST = { evicted: 0, paused: 0, invalid: 0 };

/** The panel's events and the turns derived from them. Work is done in short slices, so the panel stays responsive. */
export class EventLog {
  /** Oldest first. */
  readonly turns = signal<Turn[]>([]);
  /** Changes whenever `events` or `derived` has. */
  readonly revision = signal(0);
  /** Events that never reached the log, or have left it. */
  readonly lost = signal(NOTHING_LOST);
  derived = new TurnLog();

  readonly #caps: Caps;
  readonly #now: () => number;
  #kept: KeptEvents;
  #cleared?: Cleared;
  /** The list that `turns` was last made from. */
  #judgedTurns?: Turn[];
  #read = 0;
  #judged = true;
  #timer?: ReturnType<typeof setTimeout>;
  #dueAt = Infinity;
  #lastCost = 0;

  constructor(caps: Caps, now: () => number) {
    this.#caps = caps;
    this.#now = now;
    this.#kept = new KeptEvents(caps);
  }

  get events(): readonly Logged[] {
    return this.#kept.list;
  }

  /** How many of `events` have been filed. */
  get read(): number {
    return this.#read;
  }

  /** Every event has been filed, and every turn judged. */
  get isCurrent(): boolean {
    return this.#read === this.events.length && this.#judged;
  }

  add(events: TraceEvent[]): void {
    for (const event of events) {
      if (event.kind === 'gap') this.#count(event.cause, event.count);
      this.#kept.add(event);
    }
    // A long reply is costly to judge, so it is judged less often while it streams.
    this.#schedule(Math.min(this.#lastCost * 2, 50));
  }

  /** For turns that rest on something besides events, which has changed. */
  judgeAgain(isOutdated: (turn: Turn) => boolean): void {
    this.derived.judgeAgain(isOutdated);
    this.#schedule(0);
  }

  position(key: number): number {
    return this.#kept.position(key);
  }

  event(key: number): Logged | undefined {
    const found = this.events[this.position(key)];
    return found?.key === key ? found : undefined;
  }

  /** The events that a turn was made from, and those that its findings rest on. */
  eventsOf({ id, evidenceEvents }: Turn): Logged[] {
    return [...(this.derived.record(id)?.events ?? []), ...evidenceEvents].flatMap((key) => this.event(key) ?? []);
  }

  /** The events since the last Clear. */
  get listedEvents(): readonly Logged[] {
    return this.#cleared ? this.events.slice(this.position(this.#cleared.from - 1) + 1) : this.events;
  }

  /** Hides all that has happened so far. Returns how to undo that. */
  clear(): () => void {
    const before = { cleared: this.#cleared, lost: this.lost.value };
    const show = (cleared: Cleared | undefined) => {
      this.#cleared = cleared;
      this.#judgedTurns = undefined;
      this.#publish();
    };
    this.lost.value = NOTHING_LOST;
    show(new Cleared(this.derived.judged, this.#kept.nextKey));
    return () => {
      for (const cause of ['evicted', 'paused', 'invalid'] as const) this.#count(cause, before.lost[cause]);
      show(before.cleared);
    };
  }

  /** Each turn that a loss bears on still says so. */
  dismissLosses(): void {
    this.lost.value = NOTHING_LOST;
  }

  /** Forgets every turn, but not what is known of the gateway. */
  reset(): void {
    this.#cleared = undefined;
    const context = contextOf(this.events);
    this.lost.value = NOTHING_LOST;
    this.derived = new TurnLog();
    this.#kept = new KeptEvents(this.#caps);
    this.#read = 0;
    this.add(context);
    this.#work();
  }

  #count(cause: keyof typeof NOTHING_LOST, count: number): void {
    if (count) this.lost.value = { ...this.lost.value, [cause]: this.lost.value[cause] + count };
  }

  #schedule(delay: number): void {
    const dueAt = performance.now() + delay;
    if (dueAt >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#work(), delay);
  }

  #file(deadline: number): void {
    const { unfiled } = this.derived;
    for (let event = this.events[this.#read]; event; event = this.events[this.#read]) {
      if (!this.derived.add(event) && !contextKind(event)) this.#kept.markUnused(event);
      if (++this.#read % 8 === 0 && performance.now() > deadline) break;
    }
    this.#count('invalid', this.derived.unfiled - unfiled);
  }

  #evict(): void {
    const before = this.events.length;
    const firstKept = this.#kept.evict();
    if (firstKept !== undefined) this.derived.forgetBefore(firstKept, this.#now());
    this.#read = this.events.length;
    this.#count('evicted', before - this.events.length);
  }

  #work(): void {
    this.#dueAt = Infinity;
    const start = performance.now();
    if (this.#judged) this.#file(start + SLICE);
    if (this.#read === this.events.length && this.#kept.isFull) this.#evict();
    this.#judged = this.derived.refresh(this.#now(), () => performance.now() < start + SLICE * 2);
    this.#lastCost = performance.now() - start;
    // Drawing runs in the task that publishes, so after costly work it gets a task of its own.
    if (this.#lastCost > SLICE) setTimeout(() => this.#publish());
    else this.#publish();
    if (!this.isCurrent) this.#schedule(0);
    else if (this.derived.waiting) this.#schedule(RECHECK);
  }

  #publish(): void {
    const { judged } = this.derived;
    const isListed = (turn: Turn) => !this.#cleared?.hides(turn, this.derived.record(turn.id)?.live === true);
    batch(() => {
      if (judged !== this.#judgedTurns) this.turns.value = this.#cleared ? judged.filter(isListed) : judged;
      this.#judgedTurns = judged;
      this.revision.value++;
    });
  }
}
