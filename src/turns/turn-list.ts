import { lastAtOrBefore } from '../general/sorted.ts';

/** Turns, oldest first. Each is put in its place, since sorting after every event would cost more as the list grows. */
export class TurnList<Turn extends { id: string; time: number }> {
  readonly #byId = new Map<string, Turn>();
  #ordered: Turn[] = [];
  #snapshot?: Turn[];

  /** It is the same list until a turn changes. */
  get all(): Turn[] {
    this.#snapshot ??= this.#ordered.slice();
    return this.#snapshot;
  }

  /** Adds a turn after those of the same time, or replaces its earlier judgement. A turn's time never changes. */
  set(turn: Turn): void {
    const last = lastAtOrBefore(this.#ordered, turn.time, ({ time }) => time);
    const earlier = this.#byId.get(turn.id);
    if (earlier) this.#ordered[this.#ordered.lastIndexOf(earlier, last)] = turn;
    else this.#ordered.splice(last + 1, 0, turn);
    this.#byId.set(turn.id, turn);
    this.#snapshot = undefined;
  }

  delete(turns: Iterable<Pick<Turn, 'id'>>): void {
    for (const { id } of turns) this.#byId.delete(id);
    if (this.#byId.size === this.#ordered.length) return;
    this.#ordered = this.#ordered.filter(({ id }) => this.#byId.has(id));
    this.#snapshot = undefined;
  }
}
