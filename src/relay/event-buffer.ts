export const MOST_EVENTS = 20_000;
export const MOST_CHARACTERS = 8 * 1024 * 1024;

const BATCH_CHARACTERS = 512 * 1024;
const MOST_CONTEXT_KINDS = 16;
const LONGEST_CONTEXT = 256 * 1024;

/** The page's recent events as JSON, numbered from 1, so that a reader can resume where it stopped. */
export class EventBuffer {
  readonly #lines = new Map<number, string>();
  /** The newest event of each kind that describes the gateway, kept even when it has been evicted. */
  readonly #context = new Map<string, { number: number; line: string }>();
  #last = 0;
  #characters = 0;

  add(line: string, contextKind = ''): void {
    this.#lines.set(++this.#last, line);
    this.#characters += line.length;
    const hasRoom = this.#context.has(contextKind) || this.#context.size < MOST_CONTEXT_KINDS;
    if (contextKind && hasRoom && line.length <= LONGEST_CONTEXT) this.#context.set(contextKind, { number: this.#last, line });
    while (this.#lines.size > MOST_EVENTS || this.#characters > MOST_CHARACTERS) {
      const oldest = this.#first;
      this.#characters -= this.#lines.get(oldest)?.length ?? 0;
      this.#lines.delete(oldest);
    }
  }

  get #first(): number {
    return this.#last - this.#lines.size + 1;
  }

  /** The next batch after a number, or nothing if the reader is up to date. */
  after(cursor: number): { last: number; missed: number; lines: string[] } | undefined {
    if (cursor >= this.#last) return undefined;
    const lines = [...this.#context.values()]
      .filter(({ number }) => number > cursor && number < this.#first)
      .sort((a, b) => a.number - b.number)
      .map(({ line }) => line);
    let last = Math.max(cursor, this.#first - 1);
    const missed = last - cursor - lines.length;
    for (let characters = 0; last < this.#last && characters < BATCH_CHARACTERS; ) {
      const line = this.#lines.get(++last) ?? '';
      lines.push(line);
      characters += line.length;
    }
    return { last, missed, lines };
  }
}
