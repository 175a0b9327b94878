import { isFields } from './fields.ts';

export const DEEPEST_JSON = 64;

export class TooDeep extends Error {}

/** A copy of a JSON value with each string changed. `key` is the nearest field name above the string. */
export function mapStrings(value: unknown, change: (text: string, key: string) => string, key = '', depth = 0): unknown {
  if (typeof value === 'string') return change(value, key);
  if (depth > DEEPEST_JSON) throw new TooDeep();
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change, key, depth + 1));
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapStrings(item, change, name, depth + 1)]));
}

export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > DEEPEST_JSON || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}
