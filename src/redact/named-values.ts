import { matchAt } from '../normalizer/scan.ts';
import type { Span } from '../problems/problem.ts';
import type { IsCode } from './markup.ts';
import { codeIn } from './markup.ts';
import { isCredential } from './opaque.ts';
import { isWordy } from './randomness.ts';
import { isCount, SECRET_NAME } from './secret-fields.ts';

const pattern = (...parts: (RegExp | string)[]) =>
  new RegExp(parts.map((part) => (typeof part === 'string' ? part : part.source)).join(''), 'gi');

/** What can stand round a name or a value: quotes, also escaped, and Markdown's marks. */
const MARKS = /(?:\\{0,3}["'`]|[*_\]]){0,3}/;
const SPACES = /[ \t]{0,8}/;
const NAME = `(?<name>${SECRET_NAME.source})`;

/** The ways of saying what the next thing is. Each ends where that value, or its opening quote, begins. */
const LEAD_INS = [
  // password: …, **Password:** …, "token": { "value": …
  pattern(
    NAME,
    MARKS,
    SPACES,
    /(?::=|=>|[:=：])(?:\*{1,2}(?= )|_{2}(?= ))?/,
    SPACES,
    `(?:\\{\\s{0,12}${MARKS.source}value`,
    MARKS,
    ' ?: ?)?',
  ),
  // --password …, "--password", "…"
  pattern(/(?<![\w-])--[\w-]{0,30}?/, NAME, /(?: {1,4}|\\{0,3}["'], ?)(?!-)/),
  pattern(/<[\w:-]{0,30}?/, NAME, '>'),
  // { "name": "password", "value": … }, and the same pair in YAML or in a tag
  pattern(NAME, MARKS, /[,\s]{1,24}/, MARKS, 'value', MARKS, / ?[:=] ?/),
  // apiKey: string = …
  pattern(NAME, /: ?(?:string|&?str) ?= ?/),
  // set("Authorization", "…")
  pattern(/\(["'][\w-]{0,30}?/, NAME, /["'], ?(?=["'])/),
  // Prose and tables go on with ordinary words more often than with a value.
  pattern(NAME, MARKS, /(?<loosely> is:? | {0,8}\| {0,8})/),
];

/** These stand before other things too, so what follows counts only if it mixes letters and digits as a key does. */
const HINTS = [
  pattern(/(?<![a-z])(?:pass|pwd|pw)/, MARKS, SPACES, '[:=]', SPACES),
  pattern(/pass(?:word|wd)/, MARKS, /[ \t]{1,8}(?:[-–] )?/),
  // On the next line, in an escaped address, and after a tab
  pattern(NAME, MARKS, /(?::(?:\*\*)? ?[|>]?-?\r?\n\s{0,24}|%3D|\t)/),
  // curl -u user:…, mysql -p…
  pattern(/ (?:-u|--user) ["']?[\w.@-]{1,60}:|\b(?:mysql|mariadb)\w{0,8} (?:[^\n]{0,100}? )?-p/),
];

const OPENER = /\\{0,3}(["'`])|“|\*\*/y;
const LONGEST_QUOTED = 10_000;
const WORD = /(?:[^\s"'`<>\\&;]|[&;](?!\w{1,30}=)){1,400}/y;
const PHRASE = /[^\n<>\\]{1,400}/y;
/** A header's value is a scheme and a credential, or a list of `name=value`. */
const HEADER = /(?:[\w-]{3,20} +)?(?:(?:[\w.-]+=(?:"[^"\n]*"|[^\s"'`<>\\]*)[;,]? ?){1,40}|[^\s"'`<>\\]{1,400})/y;
/** In a script, what has no quotes is an expression, unless it is a number or one word of a key's characters. */
const WORD_IN_CODE = /(?:[\w+/=~!@#%^*-]{8,400}|\d{4,400})(?![\w+/=~!@#%^*([-]|\.\w)/y;
const SCHEME = /^[\w-]{3,20} +(?=\S)/;
const STAND_IN = /^(?:\$?\{.*\}|<.*>|\[.*\]|\$[A-Z_]+|%\w%?|\W*)$|\$\{/;
const NOT_A_VALUE = /^(?:[$<{[(%]|\w+:\/\/|MEDIA:)/;
const STOCK_WORD =
  /^(?:(?:new-|current-)?password|true|false|null|none|undefined|string|number|text|required|optional|missing|invalid|expired|hidden|redacted|include|omit|same-origin)$/i;
const CALL = /^[a-z_$][\w$.]*[([]/i;
const PROPERTY = /^[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)+$/i;
/** After `"password: "` in a script, the quote closes a string, and code follows it. */
const CODE_GOES_ON = /^\s*(?:[+,;:)\]}]|\.\w+\()/;

const isPassword = (name: string) => /^(?:pass|pwd)/i.test(name);
/** These also name a lexer's words, a function's types, a support case and food. */
const isAmbiguous = (name: string) => /^(?:token|signature|ticket|cookie|secrets)/i.test(name);

function quotedAt(text: string, position: number): Span | undefined {
  const opener = matchAt(OPENER, text, position)?.[0];
  if (!opener) return undefined;
  const start = position + opener.length;
  const [line = ''] = text.slice(start, start + LONGEST_QUOTED).split('\n', 1);
  const length = (opener.length > 1 ? line : line.replace(/\\./g, '..')).indexOf(opener === '“' ? '”' : opener);
  // With no closing quote, the text was cut inside the value.
  return { start, end: start + (length < 0 ? (/^\S*/.exec(line)?.[0].length ?? 0) : length) };
}

function bareAt(text: string, start: number, form: RegExp): Span | undefined {
  const written = matchAt(form, text, start)?.[0] ?? '';
  const value = written.slice(0, -8) + written.slice(-8).replace(/[\s.,;:)\]}|]+$/, '');
  const isExpression =
    form === WORD_IN_CODE
      ? !/^\d+$/.test(value) && (!isCredential(value) || /^[a-z_]+\d$/i.test(value))
      : CALL.test(value) || (PROPERTY.test(value) && value.split('.').every(isWordy));
  return isExpression || NOT_A_VALUE.test(value) ? undefined : { start, end: start + value.length };
}

/** How far a value without quotes reaches. A password that opens with a plain word is taken for a passphrase. */
function formAfter({ 0: lead, index, input }: RegExpExecArray, name: string): RegExp {
  const next = input.slice(index + lead.length, index + lead.length + 40);
  const opensWithWord = /^[a-z]{4,} /i.test(next) && !STOCK_WORD.test(next.split(' ')[0] ?? '');
  if (/^passphrase/i.test(name) || (isPassword(name) && /[:：]/.test(lead) && opensWithWord)) return PHRASE;
  return /^authorization/i.test(name) || (/^cookie/i.test(name) && /^[\w.-]+=/.test(next)) ? HEADER : WORD;
}

function isSecret(name: string, value: string, isQuoted: boolean): boolean {
  if (value.length < (isQuoted && isPassword(name) ? 1 : 4) || STAND_IN.test(value) || STOCK_WORD.test(value)) return false;
  if (/^\d+$/.test(value)) return !isCount(name);
  if (!isAmbiguous(name)) return isQuoted || isPassword(name) || value.length >= 6;
  const hasKeyShape = isCredential(value) || /\w[!#%*@^]/.test(value) || value.length >= 24;
  return /^[\w.-]+=/.test(value) || (hasKeyShape && !/\s/.test(value));
}

function valueAfter(match: RegExpExecArray, isCode: IsCode): Span | undefined {
  const { 0: lead, index, input: text, groups: { name = '', loosely } = {} } = match;
  const quoted = quotedAt(text, index + lead.length);
  const span = quoted ?? bareAt(text, index + lead.length, isCode(index) ? WORD_IN_CODE : formAfter(match, name));
  if (!span) return undefined;
  const written = text.slice(span.start, span.end);
  const isChoice = /\?\s*["'`]\w*$/.test(text.slice(Math.max(0, index - 20), index));
  if (isCode(index) && (isChoice || (CODE_GOES_ON.test(written) && !/["']/.test(lead)))) return undefined;
  // The scheme, such as Token or Digest, is no secret, and what follows it always is.
  const scheme = /^authorization/i.test(name) && !loosely ? SCHEME.exec(written)?.[0] : undefined;
  const value = written.slice(scheme?.length);
  if (loosely && !quoted && !/^passphrase/i.test(name)) return isCredential(value) && !/\s/.test(value) ? span : undefined;
  const counts = isSecret(scheme ? 'password' : name, value, Boolean(quoted));
  return counts ? { start: span.end - value.length, end: span.end } : undefined;
}

function valueHintedAt({ 0: lead, index, input: text }: RegExpExecArray, isCode: IsCode): Span | undefined {
  const start = index + lead.length;
  // A minified script has variables with such short names.
  const span = quotedAt(text, start) ?? (isCode(index) ? undefined : bareAt(text, start, WORD));
  const value = span ? text.slice(span.start, span.end) : '';
  return isCredential(value) && !STAND_IN.test(value) && !/[\s/:]|\.[a-z\d]{2,4}$/i.test(value) ? span : undefined;
}

/** The values that a name such as `password` or `x-api-key` marks as secret. */
export function namedValues(text: string): Span[] {
  const isCode = codeIn(text);
  const after = (leadIns: RegExp[], read: typeof valueAfter) =>
    leadIns.flatMap((leadIn) => [...text.matchAll(leadIn)].flatMap((match) => read(match, isCode) ?? []));
  return [...(SECRET_NAME.test(text) ? after(LEAD_INS, valueAfter) : []), ...after(HINTS, valueHintedAt)];
}
