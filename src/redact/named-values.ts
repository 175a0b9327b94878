import { matchAt } from '../normalizer/scan.ts';
import type { Span } from '../problems/problem.ts';
import type { Markup } from './markup.ts';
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
/** What goes on past this is random, and is hidden as such. */
const LONGEST_VALUE = 400;
const WORD = /(?:[^\s"'`<>\\&;]|[&;](?!\w{1,30}=)){1,400}/y;
const REST_OF_LINE = /[^\n"'`<>\\]{1,400}/y;
/** In a script, what has no quotes is an expression, unless it is one word of a key's characters. */
const WORD_IN_CODE = /[\w+/=~!@#%^*-]{8,400}(?![\w+/=~!@#%^*([-]|\.\w)/y;
const SCHEME = /^[\w-]{3,20} +(?=\S)/;

const STAND_IN = /^(?:[$<{[(%]|\W*$|\w+:\/\/|MEDIA:)|\$\{/;
const STOCK_WORD =
  /^(?:(?:new-|current-)?password|true|false|null|none|undefined|string|number|text|required|optional|missing|invalid|expired|hidden|redacted|include|omit|same-origin)$/i;
const CALL = /^[a-z_$][\w$.]*[([]/i;
const PROPERTY = /^[a-z_$][\w$]*(?:\.[a-z_$][\w$]*)+$/i;

const isPassword = (name: string) => /^(?:pass|pwd)/i.test(name);
/** These also name a lexer's words, a function's types and a support case. */
const isAmbiguous = (name: string) => /^(?:token|signature|ticket)/i.test(name);

function quotedAt(text: string, position: number): Span | undefined {
  const opener = matchAt(OPENER, text, position);
  if (!opener) return undefined;
  const start = position + opener[0].length;
  const [line = ''] = text.slice(start, start + LONGEST_VALUE).split('\n', 1);
  const length = line.indexOf(opener[0] === '“' ? '”' : opener[0]);
  // With no closing quote, the text was cut inside the value.
  return { start, end: start + (length < 0 ? (/^\S*/.exec(line)?.[0].length ?? 0) : length) };
}

function bareAt(text: string, start: number, name: string, isCode: boolean): Span | undefined {
  const takesLine = /^(?:passphrase|cookie|authorization)/i.test(name);
  const written = matchAt(isCode ? WORD_IN_CODE : takesLine ? REST_OF_LINE : WORD, text, start)?.[0] ?? '';
  const value = written.slice(0, -8) + written.slice(-8).replace(/[\s.,;:)\]}|]+$/, '');
  const isExpression = isCode
    ? !isCredential(value) || /^[a-z_]+\d$/i.test(value)
    : CALL.test(value) || (PROPERTY.test(value) && value.split('.').every(isWordy));
  return isExpression ? undefined : { start, end: start + value.length };
}

function isSecret(name: string, value: string, isCode: boolean): boolean {
  if (value.length < 4 || STAND_IN.test(value) || STOCK_WORD.test(value)) return false;
  if (/^\d+$/.test(value)) return !isCount(name);
  // A script's string with spaces is a label.
  if (/\s/.test(value)) return !isCode && !isAmbiguous(name);
  if (isPassword(name) || isCredential(value) || /\w[!#%*@^]/.test(value) || value.length >= 24) return true;
  return !isAmbiguous(name) && !isCode && value.length >= 6;
}

function valueAfter({ 0: lead, index, input: text, groups = {} }: RegExpExecArray, markup: Markup): Span | undefined {
  const { name = '', loosely } = groups;
  const isCode = markup.isCode(index);
  const quoted = quotedAt(text, index + lead.length);
  const span = quoted ?? bareAt(text, index + lead.length, name, isCode);
  if (!span) return undefined;
  const written = text.slice(span.start, span.end);
  // The scheme, such as Token or Digest, is no secret, and what follows it always is.
  const scheme = /^authorization/i.test(name) && !loosely ? SCHEME.exec(written)?.[0] : undefined;
  const value = written.slice(scheme?.length);
  const counts =
    loosely && !quoted ? isCredential(value) && !/\s/.test(value) : isSecret(scheme ? 'password' : name, value, isCode);
  return counts ? { start: span.end - value.length, end: span.end } : undefined;
}

function valueHintedAt({ 0: lead, index, input: text }: RegExpExecArray, markup: Markup): Span | undefined {
  const start = index + lead.length;
  // A minified script has variables with such short names.
  const span = quotedAt(text, start) ?? (markup.isCode(index) ? undefined : bareAt(text, start, '', false));
  const value = span ? text.slice(span.start, span.end) : '';
  return isCredential(value) && !STAND_IN.test(value) && !/[\s/:]|\.[a-z\d]{2,4}$/i.test(value) ? span : undefined;
}

/** The values that a name such as `password` or `x-api-key` marks as secret. */
export function namedValues(text: string, markup: Markup): Span[] {
  const after = (leadIns: RegExp[], read: typeof valueAfter) =>
    leadIns.flatMap((leadIn) => [...text.matchAll(leadIn)].flatMap((match) => read(match, markup) ?? []));
  return [...(SECRET_NAME.test(text) ? after(LEAD_INS, valueAfter) : []), ...after(HINTS, valueHintedAt)];
}
