import type { TraceEvent } from '../../events/event.ts';
import { fieldsOf } from '../../general/fields.ts';
import { CAPTURE_FORMAT, readCapture } from '../capture-format.ts';
import { type Bytes, bytesOf, checkFileSize, chunksOf, decodeText } from './bytes.ts';
import { FileError } from './file-error.ts';
import { refuseGatewayLog } from './gateway-log.ts';
import { readHar } from './har.ts';
import { parseStreaming, parseWhole } from './json.ts';
import { readOwnLines } from './json-lines.ts';
import { type Assumed, ownFileEvents } from './own-file.ts';
import { type PendingEvent, ready } from './pending-event.ts';

const HEAD = 1024;

const HAR_OPENING = /^\s*\{\s*"log"\s*:\s*\{/;

const opensAsHar = (file: Bytes) => HAR_OPENING.test(new TextDecoder().decode(file.read(0, HEAD)));

/** Whether a file is meant as one of those that hold turns, even if it is damaged. */
export function isRecording(file: Bytes): boolean {
  if (opensAsHar(file)) return true;
  const text = decodeText(file);
  return HAR_OPENING.test(text) || text.slice(0, HEAD).includes(`"${CAPTURE_FORMAT}"`) || readOwnLines(text) !== undefined;
}

function listEvents(file: Bytes, assumed: Assumed): PendingEvent[] {
  checkFileSize(file.size);
  if (opensAsHar(file)) return readHar((take) => parseStreaming(chunksOf(file), '$.log.entries.*', take));
  const text = decodeText(file);
  const lines = readOwnLines(text);
  if (lines) return ownFileEvents(lines, assumed).map(ready);
  refuseGatewayLog(text);
  const json = fieldsOf(parseWhole(text));
  if (json.format === CAPTURE_FORMAT) return readCapture(json).map(ready);
  const { entries } = fieldsOf(json.log);
  if (Array.isArray(entries)) return readHar((take) => entries.forEach(take));
  throw new FileError('The file is JSON, but neither a HAR file nor a capture, a transcript or a raw-stream log.');
}

/** A file's events, read as they are asked for. Throws a FileError that names the cause when there are none to be had. */
export function readEvents(file: Bytes, assumed: Assumed = {}): { total: number; events: Iterable<TraceEvent> } {
  const pending = listEvents(file, assumed).reverse();
  // Each is let go once it is read.
  function* events() {
    for (let next = pending.pop(); next; next = pending.pop()) yield next.read();
  }
  return { total: pending.length, events: events() };
}

export const openFile = (file: Bytes | Uint8Array, assumed?: Assumed): TraceEvent[] => [
  ...readEvents(file instanceof Uint8Array ? bytesOf(file) : file, assumed).events,
];
