import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { type Fields, fieldsOf, isFields } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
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
export const unfenced = (text: string) => text.replace(FENCES, (fence) => fence.replace(/\S/g, ' '));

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
