/** The cumulative text of a run's deltas. Every step can be recalled, but text is stored once until it is rewritten. */
export class Stream {
  readonly steps: { event: number; time: number; version: number; length: number }[] = [];
  readonly #versions: string[] = [];
  /** The length that the gateway has sent, which is more than is held when the opening was missed. */
  #sent = 0;
  missedOpening = false;

  get text(): string {
    return this.#versions.at(-1) ?? '';
  }

  /** `carried` leading characters were left out of `text` because an earlier delta had them. */
  add(text: string, carried: number, event: number, time: number): void {
    const kept = carried - (this.#sent - this.text.length);
    const continues = kept >= 0 && kept <= this.text.length;
    const repeated = continues ? this.text.length - kept : 0;
    const extendsLast = continues && (!repeated || text.startsWith(this.text.slice(kept)));
    const whole = extendsLast ? this.text + text.slice(repeated) : this.text.slice(0, continues ? kept : 0) + text;
    if (extendsLast) this.#versions.pop();
    this.#versions.push(whole);
    this.#sent = carried + text.length;
    this.missedOpening = this.#sent > whole.length;
    this.steps.push({ event, time, version: this.#versions.length - 1, length: whole.length });
  }

  textAt(index: number): string {
    const step = this.steps[index];
    return step ? (this.#versions[step.version] ?? '').slice(0, step.length) : '';
  }
}
