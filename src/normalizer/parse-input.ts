import { isFields, parseJson } from '../general/fields.ts';
import type { Input } from './types.ts';

const FIELDS = ['role', 'text', 'message', 'mediaUrl', 'mediaUrls'];
const OPENS_AS_JSON = new RegExp(`^\\s*\\{\\s*"(?:${FIELDS.join('|')}|content)"\\s*:`);

/** Typed or saved text as an input: a JSON payload or message, else a reply. `broken` marks JSON that does not parse. */
export function parseInput(written: string): { input: Input; broken: boolean } {
  const json = written.trimStart().startsWith('{') ? parseJson(written) : undefined;
  if (isFields(json) && FIELDS.some((field) => field in json)) {
    // A frame's payload, as copied from the socket, holds the message one level down.
    const { message } = json;
    return { input: (isFields(message) && 'role' in message ? message : json) as Input, broken: false };
  }
  return { input: written, broken: json === undefined && OPENS_AS_JSON.test(written) };
}

export const kindOf = (input: Input): 'text' | 'message' | 'payload' =>
  typeof input === 'string' ? 'text' : 'role' in input ? 'message' : 'payload';

export const printInput = (input: Input): string => (typeof input === 'string' ? input : `${JSON.stringify(input, null, 2)}\n`);
