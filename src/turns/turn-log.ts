import type { Logged, TraceEvent } from '../events/event.ts';
import { Intake } from './assemble/intake.ts';
import type { TurnRecord } from './assemble/record.ts';
import { analyze } from './checks/analyze.ts';
import type { Turn } from './checks/model.ts';

/** Derives turns from events, and judges again only those that change. The panel, an opened file and the command all use it. */
export class TurnLog {
  readonly #intake = new Intake((turns) => {
    this.#used = true;
    for (const turn of turns) this.#stale.add(turn);
  });
  readonly gateway = this.#intake.gateway;
  readonly evidence = this.#intake.evidence;
  readonly #turns = new Map<string, Turn>();
  readonly #stale = new Set<TurnRecord>();
  readonly #waiting = new Map<TurnRecord, number>();
  #used = false;

  /** Returns whether the event added to what is known, so that a full log can drop the others first. */
  add(event: Logged): boolean {
    this.#used = false;
    this.#intake.read(event);
    return this.#used;
  }

  /** Some turn will change with time alone. */
  get waiting(): boolean {
    return this.#waiting.size > 0;
  }

  record(id: string): TurnRecord | undefined {
    return this.#intake.index.all.get(id);
  }

  turnOfMessage(sessionKey: string, key: string): string | undefined {
    return this.#intake.index.message(this.gateway.sessionKey(sessionKey), key)?.id;
  }

  turnOfRun(runId: string): string | undefined {
    return this.#intake.index.run(runId)?.id;
  }

  /** Judges the turns that have changed and returns them. With no `now`, nothing more is awaited. */
  refresh(now = Infinity): Turn[] {
    for (const [record, until] of this.#waiting) if (until <= now) this.#stale.add(record);
    const stale = [...this.#stale];
    this.#stale.clear();
    return stale.map((record) => {
      const turn = analyze(record, this, now);
      this.#turns.set(turn.id, turn);
      if (turn.waitsUntil === undefined) this.#waiting.delete(record);
      else this.#waiting.set(record, turn.waitsUntil);
      return turn;
    });
  }

  /** Oldest first. */
  turns(now = Infinity): Turn[] {
    this.refresh(now);
    return [...this.#turns.values()].sort((a, b) => a.time - b.time);
  }
}

/** The turns of a finished list of events, whose keys are their positions. */
export function replay(events: TraceEvent[]): TurnLog {
  const log = new TurnLog();
  for (const [key, event] of events.entries()) log.add({ ...event, key });
  return log;
}
