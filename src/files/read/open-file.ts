import type { TraceEvent } from '../../events/event.ts';
import { fieldsOf } from '../../general/fields.ts';
import { matchAt } from '../../normalizer/scan.ts';
import { CAPTURE_FORMAT, readCapture } from '../capture-format.ts';
import { checkFileSize, decodeText } from './bytes.ts';
import { FileError } from './file-error.ts';
import { readHar } from './har.ts';
import { type PendingEvent, ready } from './pending-event.ts';

/** Chrome nests a HAR's initiator stacks once per asynchronous call, so real files go some hundreds deep. */
const DEEPEST_FILE = 2000;

/** Bounded, because a regular expression's stack grows with each repeat. */
const STRING_STRETCH = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;

/** Checks the nesting before any of it is built, and says whether every bracket and string is closed. */
function isClosed(text: string): boolean {
  const marks = /["[\]{}]/g;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] !== '"') depth += mark[0] === '[' || mark[0] === '{' ? 1 : -1;
    else {
      let end = mark.index + 1;
      do end += matchAt(STRING_STRETCH, text, end)?.[0].length ?? 0;
      while (text[end] === '\\' && end + 1 < text.length);
      if (text[end] !== '"') return false;
      marks.lastIndex = end + 1;
    }
    if (depth > DEEPEST_FILE)
      throw new FileError(`The file nests deeper than the limit of ${DEEPEST_FILE.toLocaleString('en')} levels.`);
  }
  return depth <= 0;
}

function parse(text: string): unknown {
  if (!text.trim()) throw new FileError('The file is empty.');
  if (!/^\s*[{[]/.test(text)) throw new FileError('The file is not JSON, so it is neither a HAR file nor a capture.');
  if (!isClosed(text)) throw new FileError('The file is cut short: its JSON does not end. Save or copy it again.');
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's own message can quote the file, secrets included.
    const place = /line \d+ column \d+|position \d+/.exec(String(error))?.[0];
    throw new FileError(`The file is not valid JSON${place ? ` (${place})` : ''}.`);
  }
}

/** The events of a HAR or capture file. Throws a FileError that names the cause when there are none to be had. */
export function listEvents(bytes: Uint8Array): PendingEvent[] {
  checkFileSize(bytes.length);
  const file = fieldsOf(parse(decodeText(bytes)));
  if (file.format === CAPTURE_FORMAT) return readCapture(file).map(ready);
  const { entries } = fieldsOf(file.log);
  if (Array.isArray(entries)) return readHar(entries);
  throw new FileError('The file is JSON, but neither a HAR file nor a Rich Output capture.');
}

export const openFile = (bytes: Uint8Array): TraceEvent[] => listEvents(bytes).map(({ read }) => read());
