export interface Delta {
  event: number;
  time: number;
  /** Counts up whenever a delta rewrites earlier text. */
  version: number;
  length: number;
}

/** The cumulative text of a run's deltas. Every delta can be recalled, but text is stored once until it is rewritten. */
export class Stream {
  readonly deltas: Delta[] = [];
  readonly #versions: string[] = [];
  /** How many leading characters the gateway sent that were never seen. */
  #missed = 0;

  get text(): string {
    return this.#versions.at(-1) ?? '';
  }

  get versions(): readonly string[] {
    return this.#versions;
  }

  get missedOpening(): boolean {
    return this.#missed > 0;
  }

  /** `carried` leading characters were left out of `text` because an earlier delta had them. */
  add(text: string, carried: number, event: number, time: number): void {
    const held = carried - this.#missed;
    if (held < 0 || held > this.text.length) this.#restart(text, carried);
    else if (text.startsWith(this.text.slice(held))) this.#append(text.slice(this.text.length - held));
    else this.#versions.push(this.text.slice(0, held) + text);
    this.deltas.push({ event, time, version: this.#versions.length - 1, length: this.text.length });
  }

  textAt(index: number): string {
    const delta = this.deltas[index];
    return delta ? (this.#versions[delta.version] ?? '').slice(0, delta.length) : '';
  }

  #append(addition: string): void {
    this.#versions.push((this.#versions.pop() ?? '') + addition);
  }

  /** The delta does not join what is held, so the ones between were missed. */
  #restart(text: string, missed: number): void {
    this.#versions.push(text);
    this.#missed = missed;
  }
}
