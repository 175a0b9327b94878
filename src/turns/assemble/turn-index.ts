import type { TurnRecord } from './record.ts';
import { Session } from './session.ts';

/** Finds the turn that an id, a run or a request belongs to. */
export class TurnIndex {
  readonly all = new Map<string, TurnRecord>();
  /** The turn that each run is answering now, or answered last. */
  readonly byRun = new Map<string, TurnRecord>();
  /** By the id of the request that sent the prompt. */
  readonly byRequest = new Map<string, TurnRecord>();
  readonly running = new Set<TurnRecord>();
  readonly #sessions = new Map<string, Session>();

  session(key: string): Session {
    const session = this.#sessions.get(key) ?? new Session(key);
    this.#sessions.set(key, session);
    return session;
  }

  forget(gone: ReadonlySet<TurnRecord>): void {
    for (const turns of [this.all, this.byRun, this.byRequest]) {
      for (const [key, turn] of turns) if (gone.has(turn)) turns.delete(key);
    }
    for (const turn of gone) this.running.delete(turn);
    for (const session of this.#sessions.values()) session.forget(gone);
  }
}
