import { isWebUrl } from '../normalizer/media/file-name.ts';
import { normalize } from '../normalizer/normalize.ts';
import { slice } from '../normalizer/scan.ts';
import { documentIdOf, routeOf } from '../openclaw/routes.ts';
import type { Span } from '../problems/problem.ts';
import { keysIn } from './key-formats.ts';
import { KnownSecrets } from './known-secrets.ts';
import { Literals, SHORTEST_LITERAL } from './literals.ts';
import { Markup } from './markup.ts';
import { HIDEABLE, isHidden, Placeholders } from './placeholders.ts';
import { referenceIn } from './prose/references.ts';
import { RandomRuns } from './random-runs.ts';
import { joinSpans, spansOf } from './spans.ts';
import { textSecrets } from './text-secrets.ts';
import { withoutMarkupEscapes, withoutPercentEscapes } from './unescape.ts';
import { referenceSecrets } from './url-secrets.ts';

const SHORTEST_SECRET = 6;
/** The last run of a text, or of the part of it that the gateway or a quotation has kept. */
const BEFORE_CUT = /(?<![\w+-])[\w+-]{8,256}(?=$|…|\s{0,2}\.\.\.\(truncated\))/g;
const DOCUMENT = /\/__openclaw__\/canvas\/documents\/[\w.-]+\//g;

/** Hides everything that grants access, for text that leaves the panel. Its length and all its other bytes stay. */
export class Scrubber {
  readonly #known = new KnownSecrets();
  /** Secrets of references that are too plain to be hidden everywhere, each with what stands before it. */
  readonly #inReferences = new Literals();
  readonly #runs = new RandomRuns();
  readonly #placeholders = new Placeholders();

  learnSecret(secret: string): void {
    // Tickets and web tokens share their opening, and are worth nothing without their last part.
    const signature = /\.([\w-]{20,})$/.exec(secret.slice(-200))?.[1];
    if (!isHidden(secret)) this.#known.learn(signature ?? secret);
  }

  /** An id stays although it looks random, unless something else shows it to be a secret. */
  learnId(id: string): void {
    if (!/\s/.test(id)) this.#runs.spare(id);
  }

  /** A whole path or address. The names in it stay, and what grants access in it is hidden wherever it is quoted. */
  learnReference(written: string): void {
    const reference = withoutMarkupEscapes(written).text;
    for (const { start, end, certain } of referenceSecrets(reference)) {
      const secret = reference.slice(start, end);
      if (certain) this.learnSecret(secret);
      if (secret) this.#inReferences.add(reference.slice(Math.max(0, start - SHORTEST_LITERAL), start), secret);
    }
    if (isWebUrl(reference) && routeOf(reference).name === 'other') return;
    const [path = ''] = withoutPercentEscapes(reference.split(/[?#]/, 1).join()).text.split(/(?<=\.\w{2,5})\s/, 1);
    // A key can be glued to the end, so the last part counts only up to its extension.
    for (const span of referenceIn(path)) this.#runs.spare(slice(path, span).replace(/\.\w*$/, ''));
  }

  /** A secret that is recognised in one of these texts is hidden in every other too. */
  learnTexts(written: Iterable<string>): void {
    const texts = [...written].filter(({ length }) => length >= SHORTEST_SECRET);
    for (const text of texts) this.#learnDirectives(text);
    const plain = texts.map((text) => withoutMarkupEscapes(text).text);
    for (const text of plain) {
      const markup = new Markup(text);
      for (const found of textSecrets(text, markup)) if (found.certain) this.learnSecret(slice(text, found));
      for (const span of this.#randomIn(text, markup)) this.#runs.learn(slice(text, span));
    }
    for (const key of keysIn(plain.join('\n'))) this.learnSecret(key);
  }

  scrub(written: string): string {
    if (written.length < SHORTEST_SECRET) return written;
    const { text, written: place } = withoutMarkupEscapes(written);
    const markup = new Markup(text);
    const cut = spansOf(text, BEFORE_CUT, (piece) => this.#runs.isOpening(piece));
    const spans = joinSpans([
      ...textSecrets(text, markup),
      ...this.#known.spansIn(text),
      ...this.#inReferences.spansIn(text),
      ...this.#randomIn(text, markup),
      ...cut,
    ]);
    let scrubbed = '';
    for (const span of spans) {
      const secret = slice(text, span);
      // Without a number of its own, it is the opening of the whole one's placeholder, so a cut still reads as a cut.
      const placeholder = cut.some(({ end }) => end === span.end) ? '' : this.#placeholders.of(secret);
      for (const [count, { index }] of [...secret.matchAll(HIDEABLE)].entries()) {
        const { start, end } = place({ start: span.start + index, end: span.start + index + 1 });
        scrubbed += written.slice(scrubbed.length, start) + placeholder.charAt(count).padStart(end - start, 'x');
      }
    }
    return scrubbed + written.slice(scrubbed.length);
  }

  #randomIn(encoded: string, markup: Markup): Span[] {
    const { text, written } = withoutPercentEscapes(encoded);
    return this.#runs.spansIn(text, text === encoded ? markup : new Markup(text)).map(written);
  }

  /** Where a reference ends is for the normalizer to say, since its reading is what the findings quote. */
  #learnDirectives(text: string): void {
    for (const [path] of text.matchAll(DOCUMENT)) this.learnId(documentIdOf(path) ?? '');
    if (!/media|\[|</i.test(text)) return;
    const { directives, problems } = normalize(text, { allowExternalEmbedUrls: true });
    for (const directive of directives) {
      if (directive.kind === 'media') this.learnReference(directive.source);
      else if (directive.kind === 'tag') this.learnId(directive.id ?? '');
      else if (directive.preview) this.learnReference(directive.preview.url ?? '');
    }
    // A directive that the parser splits or refuses still holds the address that its author meant.
    for (const { span } of [...directives, ...problems]) {
      const queries = span ? slice(text, span).match(/\?[\w.%[\]-]+=[^\s"'`]*/g) : [];
      for (const query of queries ?? []) this.learnReference(query.replace(/[)\]*]+$/, ''));
    }
  }
}
