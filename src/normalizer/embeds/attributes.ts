import { compact } from '../../general/fields.ts';
import { documentPath } from '../../openclaw/routes.ts';
import type { Span } from '../../problems/problem.ts';
import { matchAt, seeker, slice, spanOf } from '../scan.ts';
import type { Preview } from '../types.ts';

export interface Attribute extends Span {
  name: string;
  value: string;
  /** The value as written, with its quotes if it has any. */
  written: Span;
  quoted: boolean;
}

export const LOWEST_HEIGHT = 160;
export const HIGHEST_HEIGHT = 1200;

const EQUALS = /\s*=\s*/y;
const LOOSE_VALUE =
  /[“‘]((?<=“)(?:[^“”]|“[^“”]{0,200}”){0,512}(?=”)|[^“”‘’]{0,512})[”’]|(?:\\"|&quot;)([^"]{0,512}?)(?:\\"|&quot;)|([^\s"'=]{0,2048})/y;

/** A title without quotes runs on to the next attribute. */
const LOOSE_TITLE = /(?![“‘'\\]|&quot;)((?:(?![ \t]+[\w-]+[ \t]*=|[ \t]*(?:\/?\]|$))[^\n"=]){1,512})/y;

/** Every `name=value` in a span. OpenClaw reads only the quoted ones. */
export function readAttributes(source: string, within: Span): Attribute[] {
  const text = slice(source, within);
  const shift = ({ start, end }: Span) => ({ start: start + within.start, end: end + within.start });
  const closers: Record<string, (from: number) => number> = { '"': seeker(text, /"/g), "'": seeker(text, /'/g) };
  const attributes: Attribute[] = [];
  const names = /[a-z_][\w-]*/gi;
  let looseUntil = 0;
  for (let name = names.exec(text); name; name = names.exec(text)) {
    const equals = matchAt(EQUALS, text, names.lastIndex);
    if (!equals) continue;
    const start = spanOf(equals).end;
    const close = closers[text.charAt(start)]?.(start + 1) ?? Infinity;
    const quoted = close < Infinity;
    if (!quoted && name.index < looseUntil) continue;
    const title = quoted || name[0].toLowerCase() !== 'title' ? null : matchAt(LOOSE_TITLE, text, start);
    const loose = quoted ? null : (title ?? matchAt(LOOSE_VALUE, text, start));
    const end = quoted ? close + 1 : start + (loose?.[0].length ?? 0);
    const value = quoted ? text.slice(start + 1, close) : (loose?.[1] ?? loose?.[2] ?? loose?.[3] ?? '');
    if (quoted) names.lastIndex = end;
    else looseUntil = end;
    attributes.push({
      ...shift({ start: name.index, end }),
      name: name[0].toLowerCase(),
      value: value.trim(),
      written: shift({ start, end }),
      quoted,
    });
  }
  return attributes;
}

/** The attributes that count, by name: quoted, not empty, and the last of their name. */
export function effective(attributes: Attribute[]): Map<string, Attribute> {
  return new Map(attributes.filter(({ quoted, value }) => quoted && value).map((attribute) => [attribute.name, attribute]));
}

export function boundedHeight(height: unknown): number | undefined {
  if (typeof height !== 'number' || !Number.isFinite(height) || height < LOWEST_HEIGHT) return undefined;
  return Math.min(Math.trunc(height), HIGHEST_HEIGHT);
}

export function previewOf(attributes: Attribute[]): Preview | undefined {
  const named = effective(attributes);
  const get = (name: string) => named.get(name)?.value;
  const ref = get('ref');
  const url = get('url') ?? (ref && documentPath(ref));
  if (!url || (get('target') ?? 'assistant_message') !== 'assistant_message') return undefined;
  return compact<Preview>({
    kind: 'canvas',
    surface: 'assistant_message',
    render: 'url',
    url,
    viewId: ref,
    title: get('title'),
    preferredHeight: boundedHeight(Number(get('height'))),
    className: get('class') ?? get('class_name'),
    style: get('style'),
  });
}
