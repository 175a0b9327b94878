import * as z from 'zod/mini';
import { digestOf } from '../../general/digest.ts';
import { keepNewest } from '../../general/keep-newest.ts';

const firstScripts = z.array(z.tuple([z.string(), z.int().check(z.nonnegative())]));
/** The first scripts of a running document: a digest of each, and how many line breaks it has. */
export type FirstScripts = z.infer<typeof firstScripts>;

const MOST_DOCUMENTS = 200;
const SCRIPT = /<script\b[^>]*>([\s\S]*?)(?:<\/script|$)/gi;

/** The sandbox puts scripts before a document, and each release other ones. They are told from the document's own HTML. */
export class AddedScripts {
  readonly #own = new Map<string, Set<string>>();

  noteDocument(id: string, html: string): void {
    const digests = Array.from(html.matchAll(SCRIPT), ([, text = '']) => digestOf(text.replace(/\r\n?/g, '\n')));
    this.#own.delete(id);
    this.#own.set(id, new Set(digests));
    keepNewest(this.#own, MOST_DOCUMENTS);
  }

  /** How many lines stand before a document that the page got over the socket. `reported` is the document's own word. */
  linesBefore(id: string, reported: unknown): number {
    const own = this.#own.get(id);
    const scripts = (own && firstScripts.safeParse(reported).data) ?? [];
    const firstOwn = scripts.findIndex(([digest]) => own?.has(digest));
    return scripts.slice(0, firstOwn < 0 ? undefined : firstOwn).reduce((sum, [, breaks]) => sum + breaks, 0);
  }
}
