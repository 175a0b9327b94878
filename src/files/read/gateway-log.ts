import type { TraceEvent } from '../../events/event.ts';
import { fieldsOf, parseJson } from '../../general/fields.ts';
import { Credentials } from '../../redact/credentials.ts';
import { FrameReader } from '../../redact/frame-reader.ts';
import { FileError } from './file-error.ts';

/** So that no limit on one answer cuts a long log short. */
const LINES_AT_ONCE = 200;

/** A saved log of the gateway, as the answers that asking for it would have brought. */
export function gatewayLogEvents(text: string, time: number): TraceEvent[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const isLogLine = (line: string) => ['time', 'message'].every((field) => field in fieldsOf(parseJson(line)));
  if (!lines.slice(0, 20).some(isLogLine))
    throw new FileError(
      'It is not the gateway’s log, whose lines are JSON with a time and a message. logging.file names that file.',
    );
  const reader = new FrameReader('log', new Credentials());
  const events: TraceEvent[] = [];
  for (let at = 0; at < lines.length; at += LINES_AT_ONCE) {
    const id = `log-${at}`;
    const payload = { lines: lines.slice(at, at + LINES_AT_ONCE), truncated: at === 0 };
    reader.read('out', JSON.stringify({ type: 'req', id, method: 'logs.tail' }), time);
    events.push({ ...reader.read('in', JSON.stringify({ type: 'res', id, ok: true, payload }), time).event, asked: true });
  }
  return events;
}
