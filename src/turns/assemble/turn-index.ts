import type { TurnRecord } from './record.ts';
import type { Run } from './run.ts';
import { Session } from './session.ts';

/** Finds the turn that an id, a run or a request belongs to. */
export class TurnIndex {
  readonly all = new Map<string, TurnRecord>();
  readonly runs = new Map<string, Run>();
  /** By the id of the request that sent the prompt. */
  readonly byRequest = new Map<string, TurnRecord>();
  /** Not those whose end may have been missed. */
  readonly running = new Set<TurnRecord>();
  readonly #sessions = new Map<string, Session>();

  /** The turn that a run is answering now, or answered last. */
  answering(runId = ''): TurnRecord | undefined {
    return this.runs.get(runId)?.current;
  }

  session(key: string): Session {
    const session = this.#sessions.get(key) ?? new Session(key);
    this.#sessions.set(key, session);
    return session;
  }

  forget(gone: ReadonlySet<TurnRecord>): void {
    for (const turns of [this.all, this.byRequest]) {
      for (const [key, turn] of turns) if (gone.has(turn)) turns.delete(key);
    }
    for (const [id, { turns }] of this.runs) if (turns.every((turn) => gone.has(turn))) this.runs.delete(id);
    for (const turn of gone) this.running.delete(turn);
    for (const session of this.#sessions.values()) session.forget(gone);
  }
}
