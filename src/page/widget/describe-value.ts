const MOST_ITEMS = 12;

/** A value as a console shows it. No getter and no `toString` is called, since either could change what a widget does. */
export function describeValue(value: unknown, depth = 0): string {
  if (typeof value === 'function') return 'ƒ';
  if (typeof value !== 'object' || value === null)
    return depth && typeof value === 'string' ? `"${value.slice(0, 200)}"` : String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (value instanceof Element) return `<${value.localName}>`;
  const isList = Array.isArray(value);
  const keys =
    depth > 1
      ? []
      : isList
        ? Array.from({ length: Math.min(value.length, MOST_ITEMS + 1) }, (_, index) => index)
        : Object.keys(value);
  const items = keys.slice(0, MOST_ITEMS).map((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return (isList ? '' : `${key}: `) + (property?.get ? '(…)' : describeValue(property?.value, depth + 1));
  });
  if (depth > 1 || keys.length > MOST_ITEMS) items.push('…');
  return isList ? `[${items.join(', ')}]` : `{${items.join(', ')}}`;
}

export function describeCall([first, ...rest]: unknown[]): string {
  const fill = (mark: string) => {
    const text = rest.length ? describeValue(rest.shift()) : mark;
    return mark === '%c' ? '' : text;
  };
  const opening = typeof first === 'string' ? first.replace(/%[sdifoOc]/g, fill) : describeValue(first);
  return [opening, ...rest.map((value) => describeValue(value))].join(' ');
}
