import { type Fields, isFields, stringOf } from '../general/fields.ts';
import { DEEPEST_JSON } from '../general/json.ts';
import { isCredential, isOpaque } from './opaque.ts';

export const REMOVED = '[removed]';

/** How the name of a field, a header or a variable ends if it holds a secret. */
export const SECRET_NAME =
  /(?:token|pass(?:word|wd|phrase|code)|(?<=[_-])pwd|secret|signature|(?:api|access|private|secret|auth)[-_ ]?key|authorization|cookie|credential|ticket|recoveryScope)s?/i;
const IS_SECRET_NAME = new RegExp(`(?:${SECRET_NAME.source}|(?:^|[_-])(?:pass|pwd))$`, 'i');

/** A number under such a name is a count or a case's number, as in `max_tokens` and `Open tickets`. */
export const isCount = (name: string): boolean => /(?:(?<!pas)s|ticket|^pass)$/i.test(name);
const isSecretName = (name: string) => IS_SECRET_NAME.test(name.slice(-40).replace(/(?<=[a-z])(?=P(?:ass|wd)$)/, '_'));

/** Headers and variables are also listed as pairs of a name and a value. */
const nameOf = (field: string, holder: Fields) => (field === 'value' && stringOf(holder.name ?? holder.key)) || field;

/** In a command's arguments, and in a header that is a list of two, a name stands before its value. */
function nameBefore(list: unknown[], index: number): string {
  const before = stringOf(list[index - 1]) ?? '';
  return /^--[\w-]+$/.test(before) || (list.length === 2 && /^[\w-]+$/.test(before)) ? before : '';
}

export interface FreeRewrite {
  /** Gets every other string with the name of its field, and every field's name. */
  text(text: string, field?: string): string;
  secret?(value: string): void;
}

/** A copy of JSON whose author chose the fields, without all that stands under a name that says it is secret. */
export function withoutSecretFields(json: unknown, rewrite: FreeRewrite): unknown {
  /** `secretName` is the nearest such name at or above the value. */
  function visit(value: unknown, name: string, secretName: string | undefined, depth: number): unknown {
    if (typeof value === 'number') return secretName && !isCount(secretName) ? REMOVED : value;
    if (typeof value === 'string') {
      if (!value || !secretName || (/^tickets?$/i.test(secretName) && !isOpaque(value))) return rewrite.text(value, name);
      // Beside a secret there can be ordinary words, such as its kind.
      if (name === secretName || isCredential(value)) rewrite.secret?.(value);
      return REMOVED;
    }
    if (depth > DEEPEST_JSON) return '[nested too deeply]';
    const inner = (item: unknown, own: string) => visit(item, own, isSecretName(own) ? own : secretName, depth + 1);
    if (Array.isArray(value)) return value.map((item, index) => inner(item, nameBefore(value, index) || name));
    if (!isFields(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([field, item]) => [rewrite.text(field), inner(item, nameOf(field, value))]),
    );
  }
  return visit(json, '', undefined, 0);
}
