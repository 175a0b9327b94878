import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Fields, fieldsOf, isFields } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
import type { Edit } from '../problems/problem.ts';
import { type Shape, shapeOfInput } from './structured.ts';
import type { Input } from './types.ts';

export interface Parsed {
  input: Input;
  /** Where the input stands in the JSON, if that holds more, as a socket frame does. */
  path: string[];
  /** Why text that is meant as JSON cannot be read as that. */
  broken?: string;
}

const FIELDS = 'role|text|message|mediaUrls?|content|type|action|kind|name|details';
const COMMENTS = '(?:\\s|//[^\\n]*\\n|/\\*[^*]*\\*/)*';
const OPENS_AS_JSON = new RegExp(`^${COMMENTS}\\{${COMMENTS}"(?:${FIELDS})"\\s*:`);
const FENCES = /^\s*(?:`{3,}|~{3,})[\w ]*|(?:`{3,}|~{3,})\s{0,40}$/g;

/** The same text with spaces in place of a code fence round it, so that offsets hold. */
const unfenced = (text: string) => text.replace(FENCES, (fence) => fence.replace(/\S/g, ' '));

/** Where a socket frame, or its payload, holds something to check. */
const PLACES = [['payload', 'message'], ['message'], ['payload', 'data'], ['data'], ['params']];

function placeIn(json: Fields): string[] {
  if ('role' in json) return [];
  const at = (path: string[]) => path.reduce<unknown>((holder, field) => fieldsOf(holder)[field], json);
  return (
    PLACES.find(
      (path) =>
        isFields(at(path)) && Object.keys(fieldsOf(at(path))).length > 0 && shapeOfInput(fieldsOf(at(path))) !== 'unknown',
    ) ?? []
  );
}

function parseLeniently(text: string): { json?: unknown; fault?: string } {
  const errors: ParseError[] = [];
  try {
    const json: unknown = parse(text, errors, { allowTrailingComma: true });
    const [first] = errors;
    const cause =
      first &&
      printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
    return { json, fault: first && `${cause} on line ${text.slice(0, first.offset).split('\n').length}` };
  } catch {
    // The parser calls itself for each level.
    return { fault: 'it nests too deeply' };
  }
}

/** Typed or saved text as an input: JSON, which may have comments, or else a reply. `isJson`: a file's name says that it is. */
export function parseInput(written: string, isJson = false): Parsed {
  const text = isJson ? unfenced(written) : written;
  const isMeant = isJson || OPENS_AS_JSON.test(text.slice(0, 2000));
  const asText = (broken?: string) => ({ input: written, path: [], broken: isMeant ? broken : undefined });
  if (!isMeant && !/^\s*(?:\{|\[\s*\{)/.test(text)) return asText();
  const { json, fault } = parseLeniently(text);
  if (fault) return asText(fault);
  if (!isFields(json) || isTooDeep(json))
    return { input: written, path: [], broken: 'it is not one message, payload, frame or tool call' };
  const path = placeIn(json);
  return { input: fieldsOf(path.reduce<unknown>((holder, field) => fieldsOf(holder)[field], json)), path };
}

export const kindOf = (input: Input): Shape | 'text' => (typeof input === 'string' ? 'text' : shapeOfInput(fieldsOf(input)));

type Path = (string | number)[];

function changedStrings(before: unknown, after: unknown, path: Path): [Path, string][] {
  if (typeof after === 'string') return before === after ? [] : [[path, after]];
  if (typeof after !== 'object' || after === null || before === after) return [];
  return Object.entries(after).flatMap(([key, item]) =>
    changedStrings((before as Fields)[key], item, [...path, Array.isArray(after) ? Number(key) : key]),
  );
}

/** The edits that turn written text into a mended input. In JSON they change those strings alone, last first. */
export function editsFor(written: string, { input, path }: Parsed, mended: Input): Edit[] {
  if (typeof mended === 'string') return [{ start: 0, end: written.length, text: mended }];
  const tree = parseTree(unfenced(written), [], { allowTrailingComma: true });
  const edits = changedStrings(input, mended, path).flatMap(([place, text]) => {
    const node = tree && findNodeAtLocation(tree, place);
    return node ? { start: node.offset, end: node.offset + node.length, text: JSON.stringify(text) } : [];
  });
  return edits.sort((a, b) => b.start - a.start);
}

export const printMended = (written: string, parsed: Parsed, mended: Input): string =>
  editsFor(written, parsed, mended).reduce(
    (text, { start, end, text: put }) => text.slice(0, start) + put + text.slice(end),
    written,
  );
