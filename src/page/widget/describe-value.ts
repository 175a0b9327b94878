/** Of an object on one line, and of one that is opened. */
const MOST_IN_LINE = 12;
const MOST_OPENED = 100;
const DEEPEST = 4;
export const LONGEST_OUTLINE = 4000;

/** Stands for a getter, which is not called, since that could change what a widget does. */
const GETTER = Symbol();

type Part = [label: string, value: unknown];

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isList = (value: object): value is unknown[] => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** The values that Chrome's Console writes out, and does not open. */
function wordsFor(value: object): string | undefined {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Date) return Date.prototype.toString.call(value);
  if (value instanceof RegExp || value instanceof URL) return String(value);
  return value instanceof Element ? `<${value.localName}${value.id && ` id="${value.id}"`}>` : undefined;
}

/** One more than `most`, if there are more. */
function partsOf(value: object, most: number): Part[] {
  const parts: Part[] = [];
  const isCollection = value instanceof Map || value instanceof Set;
  for (const key of isCollection || isList(value) ? value.keys() : Object.keys(value)) {
    if (parts.length > most) break;
    const property = isCollection ? undefined : Object.getOwnPropertyDescriptor(value, key);
    if (value instanceof Map) parts.push([`${describeValue(key, 2)} => `, value.get(key)]);
    else if (value instanceof Set) parts.push(['', key]);
    else parts.push([`${key}: `, property?.get ? GETTER : property?.value]);
  }
  return parts;
}

/** A value on one line, as Chrome's Console shows it. None of a widget's own getters and `toString` methods is called. */
export function describeValue(value: unknown, depth = 0): string {
  if (value === GETTER) return '(…)';
  if (typeof value === 'function') return `ƒ ${value.name}()`;
  if (typeof value === 'string') return depth ? JSON.stringify(value.length > 200 ? `${value.slice(0, 200)}…` : value) : value;
  if (!isObject(value)) return typeof value === 'bigint' ? `${value}n` : Object.is(value, -0) ? '-0' : String(value);
  const words = wordsFor(value);
  if (words) return words;
  const parts = partsOf(value, depth > 1 ? 0 : MOST_IN_LINE);
  const items =
    depth > 1
      ? []
      : parts.slice(0, MOST_IN_LINE).map(([label, item]) => (isList(value) ? '' : label) + describeValue(item, depth + 1));
  if (parts.length > items.length) items.push('…');
  const name = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  const size = isList(value) ? `(${value.length})` : value instanceof Map || value instanceof Set ? `(${value.size})` : '';
  const kind = name === 'Object' || name === 'Array' ? '' : `${name}${size} `;
  return kind + (isList(value) ? `[${items.join(', ')}]` : `{${items.join(', ')}}`);
}

/** The objects among some values, opened: a line for each part, with one space more before it than before its holder. */
export function outlineOf(values: unknown[]): string | undefined {
  let outline = '';
  function add(label: string, value: unknown, holders: unknown[]): void {
    if (outline.length >= LONGEST_OUTLINE) return;
    const indent = ' '.repeat(holders.length);
    outline += `${indent}${label}${describeValue(value, 1)}`.replaceAll('\n', '↵').concat('\n');
    if (!isObject(value) || wordsFor(value) || holders.length >= DEEPEST || holders.includes(value)) return;
    const parts = partsOf(value, MOST_OPENED);
    for (const [name, item] of parts.slice(0, MOST_OPENED)) add(name, item, [...holders, value]);
    if (parts.length > MOST_OPENED) outline += `${indent} …\n`;
  }
  for (const value of values) if (isObject(value) && !wordsFor(value)) add('', value, []);
  return outline.length < LONGEST_OUTLINE ? outline || undefined : `${outline.slice(0, LONGEST_OUTLINE - 1)}…`;
}

export function describeCall([first, ...rest]: unknown[]): string {
  const fill = (mark: string) => {
    if (mark === '%%' || !rest.length) return mark === '%%' ? '%' : mark;
    const value = rest.shift();
    if (mark === '%c') return '';
    return describeValue(/[di]/.test(mark) && typeof value === 'number' ? Math.trunc(value) : value);
  };
  const opening = typeof first === 'string' && rest.length ? first.replace(/%[sdifoOc%]/g, fill) : describeValue(first);
  return [opening, ...rest.map((value) => describeValue(value))].join(' ');
}
