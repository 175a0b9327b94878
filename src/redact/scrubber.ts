import { isWebUrl } from '../normalizer/media/file-name.ts';
import { normalize } from '../normalizer/normalize.ts';
import { slice } from '../normalizer/scan.ts';
import { documentIdOf, routeOf } from '../openclaw/routes.ts';
import { keysIn } from './key-formats.ts';
import { KnownSecrets } from './known-secrets.ts';
import { Literals, SHORTEST_LITERAL } from './literals.ts';
import { codeIn } from './markup.ts';
import { HIDEABLE, isHidden, Placeholders } from './placeholders.ts';
import { referenceIn } from './prose/references.ts';
import { RandomRuns } from './random-runs.ts';
import { joinSpans, spansOf, spansWithin } from './spans.ts';
import { textSecrets } from './text-secrets.ts';
import { withoutMarkupEscapes, withoutPercentEscapes } from './unescape.ts';
import { referenceSecrets } from './url-secrets.ts';

const SHORTEST_SECRET = 6;
/** The last run of a text, or of the part of it that the gateway or a quotation has kept. */
const BEFORE_CUT = /(?<![\w+-])[\w+-]{8,256}(?=$|…|\s{0,2}\.\.\.\(truncated\))/g;
const NUMBER_IN_CODE = /(?<!\\")[:=] ?\d+\s?[,;}<]/;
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

  /** A secret that is recognised in one of these texts or documents is hidden in every other too. */
  learnTexts(written: Iterable<string>, areDocuments = false): void {
    const texts = [...written].filter(({ length }) => length >= SHORTEST_SECRET);
    for (const text of areDocuments ? [] : texts) this.#learnDirectives(text);
    const plain = texts.map((text) => withoutMarkupEscapes(text).text);
    for (const text of plain) {
      const isCode = codeIn(text);
      for (const found of textSecrets(text, areDocuments)) if (found.certain) this.learnSecret(slice(text, found));
      for (const span of areDocuments ? [] : this.#runs.spansIn(text))
        if (!isCode(span.start)) this.#runs.learn(slice(text, span));
    }
    for (const key of keysIn(plain.join('\n'))) this.learnSecret(key);
  }

  /** A document has to run afterwards, so nothing in it is hidden for its random look alone. */
  scrub(written: string, isDocument = false): string {
    if (written.length < SHORTEST_SECRET) return written;
    const { text, written: place } = withoutMarkupEscapes(written);
    const cut = isDocument ? [] : spansOf(text, BEFORE_CUT, (piece) => this.#runs.isOpening(piece));
    const random = isDocument ? spansOf(text, /[\w+-]{20,}/g, this.#runs.isFound) : this.#runs.spansIn(text);
    const secrets = [...textSecrets(text, isDocument), ...this.#known.spansIn(text), ...this.#inReferences.spansIn(text)];
    // Each word has its own placeholder, so copies of a reply that differ by a directive still agree.
    const words = spansWithin(text, joinSpans([...secrets, ...random, ...cut]), /\S+/g);
    let scrubbed = '';
    for (const span of words) {
      const secret = slice(text, span);
      // Without a number of its own, it is the opening of the whole one's placeholder, so a cut still reads as a cut.
      const plain = cut.some(({ end }) => end === span.end) ? '' : this.#placeholders.of(secret);
      // JSON and scripts stay valid only if a number becomes a string.
      const isNumber = /^\d{4,}$/.test(secret) && NUMBER_IN_CODE.test(text.slice(Math.max(0, span.start - 4), span.end + 2));
      const placeholder = isNumber ? `"${plain.slice(2)}"` : plain;
      for (const [count, { index }] of [...secret.matchAll(HIDEABLE)].entries()) {
        const { start, end } = place({ start: span.start + index, end: span.start + index + 1 });
        scrubbed += written.slice(scrubbed.length, start) + placeholder.charAt(count).padStart(end - start, 'x');
      }
    }
    return scrubbed + written.slice(scrubbed.length);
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
