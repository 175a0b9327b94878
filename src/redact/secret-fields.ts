import { type Fields, isFields, stringOf } from '../general/fields.ts';
import { DEEPEST_JSON } from '../general/json.ts';

export const REMOVED = '[removed]';

/** How the name of a field, a header or a variable ends if it holds a secret. */
export const SECRET_NAME =
  /(?:token|pass(?:word|wd|phrase)|secret|signature|(?:api|access|private|secret|auth)[-_ ]?key|authorization|cookie|credential|ticket|recoveryScope)s?/i;
const IS_SECRET_NAME = new RegExp(`${SECRET_NAME.source}$`, 'i');

/** Headers and variables are also listed as pairs of a name and a value. */
const nameOf = (field: string, holder: Fields) => (field === 'value' && stringOf(holder.name ?? holder.key)) || field;

export interface FreeRewrite {
  /** Gets every other string, and every field's name. */
  text(text: string): string;
  secret?(value: string): void;
}

/** A copy of JSON whose author chose the fields, without the values whose names say that they are secret. */
export function withoutSecretFields(value: unknown, rewrite: FreeRewrite, name = '', depth = 0): unknown {
  if (typeof value === 'string') {
    if (!value || !IS_SECRET_NAME.test(name.slice(-40))) return rewrite.text(value);
    rewrite.secret?.(value);
    return REMOVED;
  }
  if (depth > DEEPEST_JSON) return '[nested too deeply]';
  if (Array.isArray(value)) return value.map((item) => withoutSecretFields(item, rewrite, name, depth + 1));
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([field, item]) => [
      rewrite.text(field),
      withoutSecretFields(item, rewrite, nameOf(field, value), depth + 1),
    ]),
  );
}
