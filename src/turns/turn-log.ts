import type { Logged, TraceEvent } from '../events/event.ts';
import { Assembler } from './assemble/assembler.ts';
import type { Gap } from './assemble/coverage.ts';
import { keyOf } from './assemble/evidence.ts';
import type { ReadonlyRecord, TurnRecord } from './assemble/record.ts';
import { judge } from './judge.ts';
import { KINDS } from './outputs/kinds.ts';
import { goesOn, loadsDueAt } from './receipts/deadlines.ts';
import type { OutputKind } from './receipts/output.ts';
import type { Turn } from './turn.ts';
import { TurnList } from './turn-list.ts';

/** Derives turns from events, and judges again only those that change. The panel, an opened file and the command all use it. */
export class TurnLog {
  readonly #assembler = new Assembler({
    turn: (record) => this.#outdate([record]),
    resource: (resource, asked) => {
      for (const readers of asked ? [this.#readers, this.#pastReaders] : [this.#readers]) {
        this.#outdate(readers.get(keyOf(resource)) ?? []);
        readers.delete(keyOf(resource));
      }
    },
    gap: (gap) => this.#touchUnsettled(gap),
  });
  readonly gateway = this.#assembler.gateway;
  readonly evidence = this.#assembler.evidence;
  readonly coverage = this.#assembler.coverage;
  readonly gatewayLog = this.#assembler.gatewayLog;
  readonly rewrites = this.#assembler.rewrites;
  readonly kinds: readonly OutputKind[];
  /** Events whose filing threw. Each is skipped, and counted here. */
  unfiled = 0;
  readonly #turns = new TurnList<Turn>();
  readonly #stale = new Set<TurnRecord>();
  readonly #waiting = new Map<TurnRecord, number>();
  /** The turns that have not been found settled at a gap since they last changed. */
  readonly #mayBeUnsettled = new Set<TurnRecord>();
  /** The turns that further evidence of each resource could change. */
  readonly #readers = new Map<string, Set<TurnRecord>>();
  /** Those for which only an answer to the panel's own question could, since their session has moved on. */
  readonly #pastReaders = new Map<string, Set<TurnRecord>>();
  #used = false;
  #nextEvent = 0;

  constructor(kinds = KINDS) {
    this.kinds = kinds;
  }

  /** Returns whether the event added to what is known, so that a full log can drop the others first. */
  add(event: Logged): boolean {
    this.#used = false;
    this.#nextEvent = event.key + 1;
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

  /** The first event of a run that goes on, or else the next to be filed. */
  get firstOpenEvent(): number {
    return [...this.#assembler.index.running].reduce((first, { firstEvent }) => Math.min(first, firstEvent), this.#nextEvent);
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

  /** The keys of a turn's stored messages, and how many its session is known to have. */
  messagesOf({ id, sessionKey }: Turn): { own: string[]; all: number } {
    const { messages } = this.#assembler.index.session(sessionKey);
    return { own: [...messages].flatMap(([key, { turn }]) => (turn.id === id ? key : [])), all: messages.size };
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

  judgeAgain(isOutdated: (turn: Turn) => boolean): void {
    for (const { id } of this.judged.filter(isOutdated)) this.#outdate([this.#assembler.index.all.get(id) ?? []].flat());
  }

  /** As last judged, oldest first. It is the same list until a turn changes. */
  get judged(): Turn[] {
    return this.#turns.all;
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
    this.coverage.forgetBefore(event);
    this.gatewayLog.forgetBefore(event);
    this.#turns.delete(gone);
    for (const holder of [this.#stale, this.#waiting, this.#mayBeUnsettled]) for (const record of gone) holder.delete(record);
    for (const byResource of [this.#readers, this.#pastReaders]) {
      for (const [key, readers] of byResource) {
        for (const record of readers) if (gone.has(record)) readers.delete(record);
        if (!readers.size) byResource.delete(key);
      }
    }
  }

  /** Forgets the requests and loads before an event, and judges a turn again without them. It awaits them anew from `now`. */
  forgetEvidence(turnId: string, event: number, now: number): void {
    const record = this.#assembler.index.all.get(turnId);
    this.evidence.forgetBefore(event);
    if (!record) return;
    record.reloadedAt = now;

    this.#outdate([record]);
  }

  #outdate(records: Iterable<TurnRecord>): void {
    this.#used = true;
    for (const record of records) {
      this.#stale.add(record);
      this.#mayBeUnsettled.add(record);
    }
  }

  /** A gap bears on the turns that were still awaiting something when it began, and on no other. */
  #touchUnsettled(gap: Gap): void {
    for (const record of [...this.#mayBeUnsettled]) {
      this.#mayBeUnsettled.delete(record);
      // The assembler tells the turns that are running.
      if (record.state === 'running' || gap.since >= loadsDueAt(record)) continue;
      const { turn } = judge(record, this, gap.since);
      // An export has to hold what settled it, even if newer evidence takes its place.
      record.events.push(...turn.evidenceEvents);
      if (turn.settled) continue;
      this.coverage.touch(record, gap);
      this.#outdate([record]);
    }
  }

  #judge(record: TurnRecord, now: number): void {
    this.#waiting.delete(record);
    if (!record.isListed) {
      this.#turns.delete([record]);
      if (record.follows) this.#stale.add(record.follows);
      return;
    }
    const { turn, resources } = judge(record, this, this.gateway.file?.until ?? now);
    this.#turns.set(turn);
    if (turn.waitsUntil !== undefined) this.#waiting.set(record, turn.waitsUntil);
    for (const resource of resources) {
      const readers = this.evidence.isClosed(resource, record) ? this.#pastReaders : this.#readers;
      readers.set(keyOf(resource), (readers.get(keyOf(resource)) ?? new Set()).add(record));
    }
  }
}

/** The turns of a finished list of events, whose keys are their positions. */
export function replay(events: readonly TraceEvent[], kinds = KINDS): TurnLog {
  const log = new TurnLog(kinds);
  for (const [key, event] of events.entries()) log.add({ ...event, key });
  return log;
}
