import { type Fields, isFields } from '../general/fields.ts';

/** What a string is, which decides what an export may keep of it. */
export type TextKind =
  /** Names a run, a session, a message or a type, and says nothing else. */
  | 'id'
  | 'prose'
  /** Words that also tell one thing from another, such as a title. */
  | 'name'
  /** What the gateway, the page or a script says of a failure. */
  | 'error'
  /** A message's text, which holds directives if the model wrote it. */
  | 'message'
  /** A path or URL that a reply names, or the last part of one. */
  | 'reference'
  /** An address that the gateway made. */
  | 'address'
  /** The address of a request, of which only a part is read. */
  | 'request'
  | 'html'
  /** Only its presence is read. */
  | 'presence';

/** A set lists the only values of a string that mean something here. `free` is JSON whose author chose the fields. */
export type Leaf = TextKind | ReadonlySet<string> | 'number' | 'flag' | 'free';

/**
 * The fields of a frame that something reads: both its schema and its allow-list. `[item]` is a list, and
 * `[item, kind]` a list or a string.
 */
export type Shape = Leaf | readonly [Shape] | readonly [Shape, TextKind] | { readonly [field: string]: Shape };

export type Kept<S> = S extends 'number'
  ? number
  : S extends 'flag'
    ? boolean
    : S extends 'free'
      ? unknown
      : S extends TextKind | ReadonlySet<string>
        ? string
        : S extends readonly [infer Item, ...infer Rest]
          ? Kept<Item>[] | Kept<Rest[number]>
          : { -readonly [Field in keyof S]?: Kept<S[Field]> };

export const oneOf = (...words: string[]): ReadonlySet<string> => new Set(words);

/** Gives what to keep of one value. `holders` are the objects round it, the nearest last. */
export type Rewrite = (leaf: Leaf, value: unknown, holders: readonly Fields[]) => unknown;

const isLeaf = (shape: Shape): shape is Leaf => typeof shape === 'string' || shape instanceof Set;
const isList = (shape: Shape): shape is readonly [Shape] | readonly [Shape, TextKind] => Array.isArray(shape);

function fits(leaf: Leaf, value: unknown): boolean {
  if (leaf === 'number') return Number.isFinite(value);
  return leaf === 'free' || typeof value === (leaf === 'flag' ? 'boolean' : 'string');
}

function visit(shape: Shape, value: unknown, rewrite: Rewrite | undefined, holders: Fields[]): unknown {
  if (isLeaf(shape)) {
    if (!fits(shape, value)) return undefined;
    return rewrite ? rewrite(shape, value, holders) : value;
  }
  if (isList(shape)) {
    const [item, plain] = shape;
    if (!Array.isArray(value)) return plain && visit(plain, value, rewrite, holders);
    return value.map((entry) => visit(item, entry, rewrite, holders)).filter((entry) => entry !== undefined);
  }
  if (!isFields(value)) return undefined;
  const kept: Fields = {};
  // Nothing reads the fields of a block whose type is not known, and they may mean anything.
  const isKnown = !(shape.type instanceof Set) || typeof value.type !== 'string' || shape.type.has(value.type);
  holders.push(value);
  for (const field in isKnown ? value : { type: value.type }) {
    const inner = Object.hasOwn(shape, field) ? shape[field] : undefined;
    const item = inner && visit(inner, value[field], rewrite, holders);
    if (item !== undefined) kept[field] = item;
  }
  holders.pop();
  return kept;
}

/** A copy of untrusted JSON with only the fields of a shape. As in OpenClaw, a field of the wrong type is ignored. */
export function keep<S extends Shape>(shape: S, value: unknown, rewrite?: Rewrite): Kept<S> | undefined {
  return visit(shape, value, rewrite, []) as Kept<S> | undefined;
}
