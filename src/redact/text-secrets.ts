import { isFamiliarFile } from '../normalizer/media/file-name.ts';
import { PHRASES } from '../openclaw/phrases.ts';
import { grantsIn } from './mask.ts';
import { namedValues } from './named-values.ts';
import { isCredential } from './opaque.ts';
import { syntaxIn } from './prose/directives.ts';
import { replaceSpans, spansOf, spansWithin } from './spans.ts';
import { type Found, urlSecrets } from './url-secrets.ts';

const SCHEME = /\b(?:bearer|basic) +([\w.~+/-]{6,}=*)/gi;
const WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g;
const SETUP_CODE = new RegExp(PHRASES.setupCode, 'gm');

/** “Basic understanding” is prose. */
const isAuthorization = (value: string, [whole]: RegExpExecArray): boolean =>
  isCredential(value) || (/^basic/i.test(whole) ? /=$|[a-z][A-Z].*[a-z][A-Z]/.test(value) : value.length >= 20);

/** What its place in a text shows to be a secret. In a document, an address loses only what stands under a secret's name. */
export function textSecrets(text: string, isDocument: boolean): Found[] {
  const byForm = [
    ...grantsIn(text),
    ...spansOf(text, SCHEME, isAuthorization),
    ...spansOf(text, WEB_TOKEN),
    ...spansOf(text, SETUP_CODE),
  ].map((span) => ({ ...span, certain: span.end - span.start >= 16 || isCredential(text.slice(span.start, span.end)) }));
  const named = namedValues(text);
  // A name can stand before a directive by chance, and crossing that out would change a finding.
  const syntax = named.length && !isDocument ? syntaxIn(text, {}).kept : [];
  const withoutSyntax = replaceSpans(text, syntax, ({ length }) => '\n'.repeat(length));
  const byName = spansWithin(withoutSyntax, named, /.+/g).map((span) => {
    const value = text.slice(span.start, span.end);
    // Words and paths also occur where they are no secret.
    return { ...span, certain: isCredential(value) && !/\s|^[~.]*\//.test(value) && !isFamiliarFile(value) };
  });
  return [...byForm, ...byName, ...urlSecrets(text).filter(({ isGuess }) => !(isDocument && isGuess))];
}
