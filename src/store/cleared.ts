import type { Turn } from '../turns/turn.ts';

/** What Clear has hidden. The turns stay known, so that history cannot bring them back as new ones. */
export class Cleared {
  /** The first event that is still listed. */
  readonly from: number;
  readonly #ids: Set<string>;
  /** For each session, the time of its newest hidden turn. Older pages of history are hidden too. */
  readonly #newest = new Map<string, number>();

  constructor(turns: Turn[] = [], from = 0) {
    const ended = turns.filter(({ goesOn }) => !goesOn);
    this.from = from;
    this.#ids = new Set(ended.map(({ id }) => id));
    for (const { sessionKey, time } of ended) this.#newest.set(sessionKey, time);
  }

  /** `live`: the turn was seen while it ran. */
  hides({ id, sessionKey, time }: Turn, live: boolean): boolean {
    return this.#ids.has(id) || (!live && time <= (this.#newest.get(sessionKey) ?? -Infinity));
  }
}
