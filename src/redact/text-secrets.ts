import { PHRASES } from '../openclaw/phrases.ts';
import { GRANTS } from '../openclaw/routes.ts';
import type { Markup } from './markup.ts';
import { namedValues } from './named-values.ts';
import { isCredential } from './opaque.ts';
import { spansOf } from './spans.ts';
import { type Found, urlSecrets } from './url-secrets.ts';

const SCHEME = /\b(?:bearer|basic) +([\w.~+/-]{6,}=*)/gi;
const WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g;
const SETUP_CODE = new RegExp(PHRASES.setupCode, 'gm');

/** “Basic understanding” is prose. */
const isAuthorization = (value: string, [whole]: RegExpExecArray): boolean =>
  isCredential(value) || (/^basic/i.test(whole) ? /=$|[a-z][A-Z].*[a-z][A-Z]/.test(value) : value.length >= 20);

/** What its place in a text shows to be a secret. */
export function textSecrets(text: string, markup: Markup): Found[] {
  const byForm = [
    ...GRANTS.flatMap((grant) => spansOf(text, grant)),
    ...spansOf(text, SCHEME, isAuthorization),
    ...spansOf(text, WEB_TOKEN),
    ...spansOf(text, SETUP_CODE),
  ].map((span) => ({ ...span, certain: span.end - span.start >= 16 || isCredential(text.slice(span.start, span.end)) }));
  // Words and paths also occur where they are no secret.
  const byName = namedValues(text, markup).map((span) => {
    const value = text.slice(span.start, span.end);
    return { ...span, certain: isCredential(value) && !/\s|^[~.]*\//.test(value) };
  });
  return [...byForm, ...byName, ...urlSecrets(text)];
}
