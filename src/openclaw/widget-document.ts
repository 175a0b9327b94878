import { Parser } from 'htmlparser2';
import { WIDGET } from './widget-protocol.ts';

const REFUSED = new Set(['iframe', 'frame', 'object', 'embed', 'portal', 'fencedframe', 'webview', 'browser']);
const LOADS: Record<string, string> = { script: 'src', img: 'src', audio: 'src', video: 'src', source: 'src', link: 'href' };
const MOST_LISTED = 20;

/** How many lines the sandbox's guard script adds before a canvas document, in the releases that were run. */
export const GUARD_LINES = 28;

export interface DocumentFacts {
  /** The first element for which the sandbox refuses the whole document. */
  refused?: string;
  relative: { element: string; address: string }[];
  sizesItself: boolean;
}

export function readDocument(html: string): DocumentFacts {
  const facts: DocumentFacts = { relative: [], sizesItself: html.includes(WIDGET.size) };
  const onopentag = (element: string, attributes: Record<string, string>) => {
    if (REFUSED.has(element)) facts.refused ??= element;
    const loads = Object.hasOwn(LOADS, element) && (element !== 'link' || /stylesheet/i.test(attributes.rel ?? ''));
    const address = loads ? attributes[LOADS[element] ?? '']?.trim() : undefined;
    if (address && !/^(?:[a-z][\w+.-]*:|\/\/|#)/i.test(address) && facts.relative.length < MOST_LISTED)
      facts.relative.push({ element, address });
  };
  new Parser({ onopentag }).end(html);
  return facts;
}

/** The least document of which the same can be said. */
export function documentWith({ refused, relative, sizesItself }: DocumentFacts): string {
  const loads = relative.map(
    ({ element, address }) => `<${element} rel="stylesheet" ${LOADS[element]}="${address.replaceAll('"', '')}"></${element}>`,
  );
  return [...loads, sizesItself ? `<!-- ${WIDGET.size} -->` : '', refused ? `<${refused}></${refused}>` : ''].join('');
}

/** Where the author's own code stands, inside the wrapper that show_widget puts round it. */
export function authorsPart(html: string): { start: number; end: number } {
  const closer = '</body></html>';
  const lastScript = html.indexOf(WIDGET.size, html.indexOf(WIDGET.promptOffer));
  const isWrapped = html.includes(WIDGET.promptOffer) && lastScript >= 0 && html.endsWith(closer);
  return isWrapped
    ? { start: html.indexOf('</script>', lastScript) + '</script>'.length, end: html.length - closer.length }
    : { start: 0, end: html.length };
}

export function authorsCode(html: string): string {
  const { start, end } = authorsPart(html);
  return html.slice(start, end);
}

const MARGIN = 80;

/** A place in a document as its author counts it, with that line's text. Nothing, if it is in the wrapper. */
export function authorsLine(html: string, line: number, column = 1): { line: number; text: string } | undefined {
  const { start, end } = authorsPart(html);
  const before = html.slice(0, start).split('\n');
  const own = line - before.length + 1;
  const text = html.slice(start, end).split('\n')[own - 1];
  if (text === undefined) return undefined;
  const at = Math.max(0, column - 1 - (own === 1 ? (before.at(-1)?.length ?? 0) : 0));
  const from = text.length > 2 * MARGIN ? Math.max(0, at - MARGIN) : 0;
  return {
    line: own,
    text: `${from ? '…' : ''}${text.slice(from, from + 2 * MARGIN).trim()}${text.length > from + 2 * MARGIN ? '…' : ''}`,
  };
}

/** Where the author's own code first has some text, as a place in the whole document. */
export function firstPlaceOf(text: string, html: string): { line: number; column: number } | undefined {
  const at = html.indexOf(text, authorsPart(html).start);
  const before = html.slice(0, at).split('\n');
  return at < 0 ? undefined : { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
}
