import { keysIn } from './key-formats.ts';
import { KnownSecrets } from './known-secrets.ts';
import { joinSpans } from './spans.ts';
import { textSecrets } from './text-secrets.ts';
import { withoutMarkupEscapes } from './unescape.ts';

/** These stay, because they decide how an address is read, or mark what was hidden before. */
const HIDEABLE = /[^\s/#?:@.&=…*•"'\\]/g;
const PLACEHOLDER = /^x{2,}[\da-v]{1,4}$/;
const SHORTEST_SECRET = 6;

/** Hides everything that grants access, for text that leaves the panel. Its length and all its other bytes stay. */
export class Scrubber {
  readonly #known = new KnownSecrets();
  readonly #placeholders = new Map<string, string>();
  /** How many placeholders of each length there are. */
  readonly #counts = new Map<number, number>();

  /** A secret that is recognised in one of these texts is hidden in every other too. */
  constructor(texts: Iterable<string>, secrets: Iterable<string> = []) {
    for (const secret of secrets) this.#learn(secret);
    const plain = [...texts].filter(({ length }) => length >= SHORTEST_SECRET).map((text) => withoutMarkupEscapes(text).text);
    for (const text of plain)
      for (const { start, end, certain } of textSecrets(text)) if (certain) this.#learn(text.slice(start, end));
    for (const key of keysIn(plain.join('\n'))) this.#learn(key);
  }

  scrub(written: string): string {
    if (written.length < SHORTEST_SECRET) return written;
    const { text, written: place } = withoutMarkupEscapes(written);
    const spans = joinSpans([...textSecrets(text), ...this.#known.spansIn(text)]);
    let scrubbed = '';
    for (const { start, end } of spans) {
      const secret = text.slice(start, end);
      const placeholder = this.#placeholderOf(secret);
      for (const [count, { index }] of [...secret.matchAll(HIDEABLE)].entries()) {
        const character = place({ start: start + index, end: start + index + 1 });
        scrubbed +=
          written.slice(scrubbed.length, character.start) +
          placeholder.charAt(count).padStart(character.end - character.start, 'x');
      }
    }
    return scrubbed + written.slice(scrubbed.length);
  }

  #learn(secret: string): void {
    // Tickets and web tokens share their opening, and are worth nothing without their last part.
    const signature = /\.([\w-]{20,})$/.exec(secret.slice(-200))?.[1];
    if (!PLACEHOLDER.test(secret.match(HIDEABLE)?.join('') ?? 'xx0')) this.#known.learn(signature ?? secret);
  }

  /** Different secrets get different placeholders, so what was told apart by one still is. */
  #placeholderOf(secret: string): string {
    const hideable = secret.match(HIDEABLE)?.join('') ?? '';
    if (PLACEHOLDER.test(hideable)) return hideable;
    const { length } = hideable;
    const known = this.#placeholders.get(hideable);
    if (known) return known;
    const count = (this.#counts.get(length) ?? 0) + 1;
    const placeholder = count.toString(32).padStart(length, 'x').slice(-length);
    this.#counts.set(length, count);
    this.#placeholders.set(hideable, placeholder);
    return placeholder;
  }
}
