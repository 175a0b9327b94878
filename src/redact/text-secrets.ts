import { PHRASES } from '../openclaw/phrases.ts';
import { GRANTS } from '../openclaw/routes.ts';
import { isCredential, isOpaque } from './opaque.ts';
import { SECRET_NAME } from './secret-fields.ts';
import { spansOf } from './spans.ts';
import { type Found, urlSecrets } from './url-secrets.ts';

const SCHEME = /\b(?:bearer|basic) +([\w.~+/-]{6,}=*)/gi;
const NAME_THEN = `${SECRET_NAME.source}\\\\{0,3}["']? {0,3}[:=] {0,3}`;
const QUOTED = new RegExp(`${NAME_THEN}\\\\{0,3}["']([^\\s"'\\\\]{8,})(?=\\\\{0,3}["']|$)`, 'gi');
/** What follows a name in a script is an expression, which goes on with a bracket or a dot. */
const BARE = new RegExp(`${NAME_THEN}([\\w+/=~!@#%^*-]{8,})(?![\\w+/=~!@#%^*([-]|\\.\\w)`, 'gi');
const WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g;
const SETUP_CODE = new RegExp(PHRASES.setupCode, 'gm');

/** “Basic understanding” is prose. */
function isAuthorization(value: string, { input, index, 0: whole }: RegExpExecArray): boolean {
  if (/authorization\W{0,8}$/i.test(input.slice(Math.max(0, index - 24), index))) return true;
  return isCredential(value) || (/^basic/i.test(whole) ? /=$|[a-z][A-Z].*[a-z][A-Z]/.test(value) : value.length >= 20);
}

/** What its place in a text shows to be a secret. */
export function textSecrets(text: string): Found[] {
  const spans = [
    ...GRANTS.flatMap((grant) => spansOf(text, grant)),
    ...spansOf(text, SCHEME, isAuthorization),
    ...spansOf(
      text,
      QUOTED,
      (value) => !/\$\{|:\/\//.test(value) && (isCredential(value) || /[a-z].*[!#%*@^]/i.test(value) || value.length >= 24),
    ),
    ...spansOf(text, BARE, (value) => isOpaque(value) || (isCredential(value) && !/^[a-z_]+\d$/i.test(value))),
    ...spansOf(text, WEB_TOKEN),
    ...spansOf(text, SETUP_CODE),
  ];
  const certain = spans.map((span) => ({
    ...span,
    certain: span.end - span.start >= 16 || isCredential(text.slice(span.start, span.end)),
  }));
  return [...certain, ...urlSecrets(text)];
}
