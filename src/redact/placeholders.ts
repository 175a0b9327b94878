/** The others stay, because they decide how an address is read, or mark what was hidden before. */
export const HIDEABLE = /[^\s/#?:@.&=…*•"'\\]/g;
const PLACEHOLDER = /^x{2,}[\da-v]{0,4}$/;

const hideableOf = (secret: string) => secret.match(HIDEABLE)?.join('') ?? '';

export const isHidden = (secret: string): boolean => PLACEHOLDER.test(hideableOf(secret) || 'xx');

/** Different secrets get different placeholders, so what was told apart by one still is. */
export class Placeholders {
  readonly #given = new Map<string, string>();
  /** How many there are of each length. */
  readonly #counts = new Map<number, number>();

  /** One character for each hideable one. A number stays a number, which JSON and scripts need. */
  of(secret: string): string {
    const hideable = hideableOf(secret);
    const known = isHidden(secret) ? hideable : this.#given.get(hideable);
    if (known !== undefined) return known;
    const { length } = hideable;
    const count = (this.#counts.get(length) ?? 0) + 1;
    const numbered = /^\d+$/.test(hideable) ? String(count).padStart(length, '9') : count.toString(32).padStart(length, 'x');
    this.#counts.set(length, count);
    this.#given.set(hideable, numbered.slice(-length));
    return numbered.slice(-length);
  }
}
