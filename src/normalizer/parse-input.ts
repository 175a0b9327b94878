import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { type Fields, fieldsOf, isFields, listOf, parseJson } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
import { type Shape, shapeOfInput } from './structured.ts';
import { toolUseIn } from './tool-use.ts';
import type { Input } from './types.ts';

/** One input, and where it stands in the JSON that was written. */
export interface Placed {
  input: Input;
  path: (string | number)[];
  /** It is a stream's text so far, or a stopped reply, and may stop in the middle of a directive. */
  unfinished?: boolean;
}

export interface Parsed {
  kind: Shape | 'text' | 'stream' | 'list' | 'frame without a reply';
  inputs: Placed[];
  /** Why text that is meant as JSON cannot be read as that. */
  broken?: string;
}

const FIELDS = 'role|text|message|mediaUrls?|content|type|action|kind|name|details';
const COMMENTS = '(?:\\s|//[^\\n]*\\n|/\\*[^*]*\\*/)*';
const OPENS_AS_JSON = new RegExp(`^${COMMENTS}(?:\\[\\s*)?\\{${COMMENTS}["']?(?:${FIELDS})["']?\\s*:`);
/** What “Copy string as JSON literal” gives. Read as a reply, its escapes would be blamed. */
const STRING_LITERAL = /^\s*"[^"\\\n]*\\["n][^\n]*"\s*$/;
const FENCES = /^\s*(?:`{3,}|~{3,})[\w ]*|(?:`{3,}|~{3,})\s{0,40}$/g;

/** The same text with spaces in place of a code fence round it, so that offsets hold. */
export const unfenced = (text: string) => text.replace(FENCES, (fence) => fence.replace(/\S/g, ' '));

type Path = Placed['path'];

const kindOf = (input: Input) => (typeof input === 'string' ? 'text' : shapeOfInput(fieldsOf(input)));
const one = (input: Input, path: Path, unfinished?: boolean): Parsed => ({
  kind: kindOf(input),
  inputs: [{ input, path, unfinished }],
});
const NO_REPLY_IN_IT: Parsed = { kind: 'frame without a reply', inputs: [] };

/** What a user wrote holds no directives, whatever it looks like. */
function inList(items: unknown[], path: Path): Parsed {
  const inputs = items.flatMap((item, index) => inJson(fieldsOf(item), [...path, index]).inputs);
  return { kind: 'list', inputs: inputs.filter(({ input }) => fieldsOf(input).role !== 'user') };
}

function inAgentEvent(stream: string, data: Fields, path: Path): Parsed {
  const { text } = fieldsOf(data.terminalReply);
  if (typeof text === 'string') return one(text, [...path, 'terminalReply', 'text']);
  if (stream === 'assistant' && typeof data.text === 'string')
    return { ...one(data.text, [...path, 'text'], true), kind: 'stream' };
  return stream === 'tool' && toolUseIn(data) ? one(data, path) : NO_REPLY_IN_IT;
}

/** Finds the inputs in a socket frame, in its payload, in a response that lists some, or in the input itself. */
function inJson(json: Fields, path: Path): Parsed {
  if ('role' in json) return one(json, path, json.openclawAbort !== undefined || json.stopReason === 'aborted');
  if (json.type === 'req' || json.type === 'res' || json.type === 'event') {
    const { message, messages, stream } = fieldsOf(json.payload);
    const holdsReply = isFields(message) || Array.isArray(messages) || typeof stream === 'string';
    const found = holdsReply ? inJson(fieldsOf(json.payload), [...path, 'payload']) : NO_REPLY_IN_IT;
    return found.kind === 'unknown' || fieldsOf(found.inputs[0]?.input).role === 'user' ? NO_REPLY_IN_IT : found;
  }
  if (typeof json.stream === 'string' && isFields(json.data)) return inAgentEvent(json.stream, json.data, [...path, 'data']);
  const list = ['messages', 'payloads'].find((field) => Array.isArray(json[field]));
  if (list) return inList(listOf(json[list]), [...path, list]);
  // `openclaw agent --json` prints its payloads in a result.
  if (Array.isArray(fieldsOf(json.result).payloads)) return inJson(fieldsOf(json.result), [...path, 'result']);
  const inner = ['message', 'payload', 'data', 'params'].find((field) => Object.keys(fieldsOf(json[field])).length > 0);
  const found = inner ? inJson(fieldsOf(json[inner]), [...path, inner]) : undefined;
  if (!found || found.kind === 'unknown') return one(json, path);
  return json.state === 'delta' || json.state === 'aborted'
    ? { ...found, inputs: found.inputs.map((placed) => ({ ...placed, unfinished: true })) }
    : found;
}

const PLAIN_CAUSES: Record<string, string> = {
  EndOfFileExpected: 'more follows the first value (several go in one list)',
  InvalidSymbol: 'a name or a value lacks its double quotes',
};

function describeJsonError({ error, offset }: ParseError, text: string): string {
  const name = printParseErrorCode(error);
  const cause = PLAIN_CAUSES[name] ?? name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  return `${cause} on line ${text.slice(0, offset).split('\n').length}`;
}

function parseLeniently(text: string): { json?: unknown; fault?: string } {
  const errors: ParseError[] = [];
  try {
    const json: unknown = parse(text, errors, { allowTrailingComma: true });
    return { json, fault: errors[0] && describeJsonError(errors[0], text) };
  } catch {
    // The parser calls itself for each level.
    return { fault: 'it nests too deeply' };
  }
}

/** Typed or saved text as an input: JSON, which may have comments, or else a reply. `isJson`: a file's name says that it is. */
export function parseInput(written: string, isJson = false): Parsed {
  const text = isJson ? unfenced(written) : written;
  const isMeant = isJson || OPENS_AS_JSON.test(text.slice(0, 2000));
  const asText = (broken?: string) => ({ ...one(written, []), broken });
  if (STRING_LITERAL.test(text) && parseJson(text)) return asText('it is one quoted string, where its contents are wanted');
  if (!isMeant && !/^\s*(?:\{|\[\s*\{)/.test(text)) return asText();
  const { json, fault } = parseLeniently(text);
  if (fault) return asText(isMeant ? fault : undefined);
  if (isTooDeep(json)) return asText('it nests too deeply');
  if (isFields(json)) return inJson(json, []);
  const isList = Array.isArray(json) && json.length > 0 && json.every(isFields);
  return isList ? inList(json, []) : asText('it is no message, payload, frame or tool call, nor a list of them');
}
