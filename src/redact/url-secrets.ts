import { matchAt } from '../normalizer/scan.ts';
import { routeOf } from '../openclaw/routes.ts';
import type { Span } from '../problems/problem.ts';
import { isCredential, isOpaque } from './opaque.ts';
import { replaceSpans, shifted, spansOf } from './spans.ts';
import { withoutPercentEscapes } from './unescape.ts';

/** `certain`: it is a secret wherever else it turns up, too. `isGuess`: only its random look marks it. */
export type Found = Span & { certain: boolean; isGuess?: boolean };

/** Where an address with a host, a path, or a query that is joined to one begins. In a script, `a?s=0:1` is none of them. */
const OPENING = /(?<=[a-z\d]):\/\/|(?<=^|[\s"'`(=]|MEDIA:)(?:\.{0,2}\/(?=[\w%~-])|[?&](?=[\w[\]%-]{1,64}=))/gi;
/** An apostrophe or a bracket ends it too, except in a password. */
const REST =
  /(?::\/\/[^\s"<>`\\/'():]{0,100}:[^\s"<>`\\]{1,100}?@(?=[\w-]+\.\w))?(?:[^\s"'<>`\\),]|,(?!\w{1,12}:\/\/)){0,20000}/y;
/** A file's name with a query is told from a script's condition only where it stands alone. */
const RELATIVE = /(?<=^|["']|MEDIA:)[\w./-]{1,200}\.\w{2,5}\?[\w[\]%-]+=[^\s"'<>`\\:]*(?=["'\n]|$)/g;

/** A password may hold any character, so it runs to the last @ that a host follows. */
const PASSWORD = /^:\/\/([^/?#@:[]*):(.{0,300})@(?=[\w[-])/;
const USER = /^:\/\/([^/?#']+)(?=@)/;
/** What follows the colon is no port, so the text was cut inside a password. */
const CUT_PASSWORD = /^:\/\/[^/?#@:[]+:((?!\d*(?:[/?#'),;.:\]]|$))[^@]+)$/;
const PARAMETER = /[?&#;](?:([\w.%[\]-]{1,64})=)?([^&#;')\]]*)/g;
/** Where the end of an address is known, nothing else ends a value. */
const PARAMETER_OF_WHOLE = /[?&#](?:([\w.%[\]-]{1,64})=)?([^&#]*)/g;
const SIGNING_NAME =
  /sig(?:n|$|[^a-z])|token|secret|credential|auth(?!or\b)|policy|ticket|pass(?:$|[^a-z]|w|p|c)|pwd|hmac|jwt|.key|sessionid/i;
/** These also name sizes, countries and sort orders. */
const WEAK_NAME = /^(?:code|s|sas|key|hash|sid)$/i;
/** The gateway's own parameters, by which evidence is matched to a turn. */
const PLAIN_NAME = /^(?:source|session|sessionKey|agentId|csp)$/;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const DEEPEST_NESTING = 3;

const isTemplate = (value: string) => /^(?:\$?\{|%[sd]$|\$[A-Z_]+$)/.test(value);

function userInfo(address: string): Found[] {
  const [, user = '', password] = PASSWORD.exec(address) ?? [];
  const isPort = /^\d*[/?#]/.test(password ?? '') && (/\.|^localhost$/.test(user) || /\/$|\.\w+$|=|\/.*\//.test(password ?? ''));
  if (password !== undefined && !isPort) {
    // A later @ in the path or the query is none of the password's, if a host has come before it.
    const own = /^(.*?)@[\w-]+(?:\.[\w-]+)+(?::\d+)?[/?#]/.exec(password)?.[1] ?? password;
    const start = '://'.length + user.length + 1;
    const name = { start: '://'.length, end: start - 1, certain: isOpaque(user) };
    return isTemplate(own) ? [] : [name, { start, end: start + own.length, certain: isCredential(own) }];
  }
  const match = USER.exec(address) ?? CUT_PASSWORD.exec(address);
  if (!match?.[1] || isTemplate(match[1])) return [];
  return [{ start: match[0].length - match[1].length, end: match[0].length, certain: isOpaque(match[1]) }];
}

/** Webhooks and bots carry their key in the path. */
function pathKeys(address: string): Found[] {
  const path = address.replace(/[?#].*/s, '').replace(UUID, (id) => '.'.repeat(id.length));
  const from = path.indexOf('/', '://'.length);
  const keys = from < 0 ? [] : spansOf(path.slice(from), /[\w-]{18,}/g, isOpaque);
  return keys.map((span) => ({ ...shifted(span, from), certain: true, isGuess: true }));
}

function nested(value: string, depth: number): Found[] {
  if (depth >= DEEPEST_NESTING || !/\?|:\/\/|%(?:25)*(?:3F|3A%)/i.test(value)) return [];
  const { text, written } = withoutPercentEscapes(value);
  return urlSecrets(text, depth + 1).map((found) => ({ ...found, ...written(found) }));
}

function parameters(address: string, pattern: RegExp, depth: number): Found[] {
  const from = address.search(/^&|[?#]|;\w+=/);
  if (from < 0) return [];
  return [...address.slice(from).matchAll(pattern)].flatMap(({ index, 0: whole, 1: name = '', 2: written = '' }) => {
    const start = from + index + whole.length - written.length;
    // A sentence can end straight after an address.
    const value = written.slice(0, -4) + written.slice(-4).replace(/[.,:!*]+$/, '');
    const inner = nested(value, depth).map((found) => ({ ...found, ...shifted(found, start) }));
    if (inner.length || PLAIN_NAME.test(name) || isTemplate(value)) return inner;
    const isNamed = SIGNING_NAME.test(name) || (WEAK_NAME.test(name) && value.length >= 6);
    const isGuessed =
      !/^https?(?::|%3A)/i.test(value) && (isOpaque(value) || (name ? /\w{20}/.test(value) : false) || value.search(UUID) >= 0);
    return isNamed || isGuessed ? [{ start, end: start + value.length, certain: isOpaque(value), isGuess: !isNamed }] : [];
  });
}

function secretsOf(written: string, pattern: RegExp, depth: number): Found[] {
  const hasHost = written.startsWith('://');
  const user = hasHost ? userInfo(written) : [];
  // A password's own / or # starts no path and no fragment.
  const address = replaceSpans(written, user, (secret) => 'x'.repeat(secret.length));
  const isElsewhere = hasHost && routeOf(`https${address}`).name === 'other';
  return [...user, ...(isElsewhere ? pathKeys(address) : []), ...parameters(address, pattern, depth)];
}

function addressesIn(text: string): RegExpExecArray[] {
  const addresses = text.includes('?') ? [...text.matchAll(RELATIVE)] : [];
  const openings = new RegExp(OPENING);
  for (let opening = openings.exec(text); opening; opening = openings.exec(text)) {
    const address = matchAt(REST, text, opening.index);
    if (address) addresses.push(address);
    openings.lastIndex = opening.index + (address?.[0].length ?? 1);
  }
  return addresses;
}

/** The parts of addresses that grant access. All else in the text is left alone. */
export function urlSecrets(text: string, depth = 0): Found[] {
  return addressesIn(text).flatMap(({ index, 0: address }) =>
    secretsOf(address, PARAMETER, depth).map((found) => ({ ...found, ...shifted(found, index) })),
  );
}

/** The same for a text that is one address from its first character to its last, whatever it holds. */
export function referenceSecrets(reference: string): Found[] {
  const from = Math.max(0, /^\W{0,4}[a-z][\w+.-]*(?=:\/\/)/i.exec(reference)?.[0].length ?? 0);
  return [PARAMETER, PARAMETER_OF_WHOLE].flatMap((pattern) =>
    secretsOf(reference.slice(from), pattern, 0).map((found) => ({ ...found, ...shifted(found, from) })),
  );
}
