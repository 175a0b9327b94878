import type { Logged, TraceEvent } from '../events/event.ts';
import { Assembler } from './assemble/assembler.ts';
import { keyOf } from './assemble/evidence.ts';
import type { ReadonlyRecord, TurnRecord } from './assemble/record.ts';
import { CHECKS } from './checks/all.ts';
import type { Check } from './checks/check.ts';
import { goesOn } from './checks/patience.ts';
import type { Turn } from './checks/turn.ts';
import { judge } from './judge.ts';

/** Derives turns from events, and judges again only those that change. The panel, an opened file and the command all use it. */
export class TurnLog {
  readonly #assembler = new Assembler({
    turn: (record) => this.#outdate([record]),
    resource: (resource) => {
      this.#outdate(this.#readers.get(keyOf(resource)) ?? []);
      this.#readers.delete(keyOf(resource));
    },
    doubt: () => this.#outdate(this.#withFindings),
  });
  readonly gateway = this.#assembler.gateway;
  readonly evidence = this.#assembler.evidence;
  readonly rewrites = this.#assembler.rewrites;
  readonly checks: readonly Check[];
  /** Events whose filing threw. Each is skipped, and counted here. */
  unfiled = 0;
  readonly #turns = new Map<TurnRecord, Turn>();
  readonly #stale = new Set<TurnRecord>();
  readonly #waiting = new Map<TurnRecord, number>();
  /** Later events can put any finding in doubt, a note too. */
  readonly #withFindings = new Set<TurnRecord>();
  /** The turns that further evidence of each resource could change. */
  readonly #readers = new Map<string, Set<TurnRecord>>();
  #sorted?: Turn[];
  #used = false;

  constructor(checks = CHECKS) {
    this.checks = checks;
  }

  /** Returns whether the event added to what is known, so that a full log can drop the others first. */
  add(event: Logged): boolean {
    this.#used = false;
    try {
      this.#assembler.add(event);
    } catch {
      this.unfiled++;
      this.#assembler.add({ kind: 'gap', key: event.key, time: event.time, cause: 'invalid', count: 1 });
    }
    return this.#used;
  }

  /** Some turn will change with time alone. */
  get waiting(): boolean {
    return this.#waiting.size > 0;
  }

  record(id: string): ReadonlyRecord | undefined {
    return this.#assembler.index.all.get(id);
  }

  /** The records that began at an event or later, listed or not. */
  recordsSince(event: number): ReadonlyRecord[] {
    return [...this.#assembler.index.all.values()].filter(({ firstEvent }) => firstEvent >= event);
  }

  turnOfMessage(sessionKey: string, key: string): string | undefined {
    return this.#assembler.index.session(this.gateway.sessionKey(sessionKey)).turnOf(key)?.id;
  }

  /** Judges the turns that have changed, for as long as `hasTime` allows. Returns whether all were judged. */
  refresh(now: number, hasTime = () => true): boolean {
    for (const [record, until] of this.#waiting) if (until <= now) this.#stale.add(record);
    for (const record of this.#stale) {
      this.#stale.delete(record);
      this.#judge(record, now);
      if (!hasTime()) break;
    }
    return !this.#stale.size;
  }

  /** As last judged, oldest first. It is the same list until a turn changes. */
  get judged(): Turn[] {
    this.#sorted ??= [...this.#turns.values()].sort((a, b) => a.time - b.time);
    return this.#sorted;
  }

  /** With no `now`, nothing more is awaited. */
  turns(now = Infinity): Turn[] {
    this.refresh(now);
    return this.judged;
  }

  /** Forgets the finished turns that began before an event. */
  forgetBefore(event: number, now: number): void {
    const { index } = this.#assembler;
    const gone = new Set([...index.all.values()].filter((record) => record.firstEvent < event && !goesOn(record, now)));
    index.forget(gone);
    this.evidence.forgetBefore(event);
    for (const holder of [this.#turns, this.#stale, this.#waiting, this.#withFindings])
      for (const record of gone) holder.delete(record);
    for (const [key, readers] of this.#readers) {
      for (const record of readers) if (gone.has(record)) readers.delete(record);
      if (!readers.size) this.#readers.delete(key);
    }
    this.#sorted = undefined;
  }

  #outdate(records: Iterable<TurnRecord>): void {
    this.#used = true;
    for (const record of records) this.#stale.add(record);
  }

  #judge(record: TurnRecord, now: number): void {
    this.#sorted = undefined;
    this.#waiting.delete(record);
    this.#withFindings.delete(record);
    if (!record.isListed) {
      this.#turns.delete(record);
      return;
    }
    const { turn, resources } = judge(record, this, now);
    this.#turns.set(record, turn);
    if (turn.waitsUntil !== undefined) this.#waiting.set(record, turn.waitsUntil);
    if (turn.findings.length) this.#withFindings.add(record);
    for (const resource of resources) {
      // The panel can ask about a resource of one turn's own at any time.
      if (this.evidence.isClosed(resource, record) && turn.status === 'ok') continue;
      const readers = this.#readers.get(keyOf(resource)) ?? new Set();
      this.#readers.set(keyOf(resource), readers.add(record));
    }
  }
}

/** The turns of a finished list of events, whose keys are their positions. */
export function replay(events: readonly TraceEvent[], checks = CHECKS): TurnLog {
  const log = new TurnLog(checks);
  for (const [key, event] of events.entries()) log.add({ ...event, key });
  return log;
}
