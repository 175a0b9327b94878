import type { TraceEvent } from '../../events/event.ts';
import { fieldsOf, parseJson } from '../../general/fields.ts';
import { Credentials } from '../../redact/credentials.ts';
import { FrameReader } from '../../redact/frame-reader.ts';
import { FileError } from './file-error.ts';

/** So that no limit on one answer cuts a long log short. */
const LINES_AT_ONCE = 200;

const isLogLine = (line: string) => ['time', 'message'].every((field) => field in fieldsOf(parseJson(line)));

/** A log that was cut with `tail -c` opens in the middle of a line. */
const isGatewayLog = (text: string) => text.slice(0, 200_000).split('\n', 20).some(isLogLine);

/** For a file that has to hold replies. */
export function refuseGatewayLog(text: string): void {
  if (text.slice(0, 200_000).includes('"_meta"') && isGatewayLog(text))
    throw new FileError(
      'This is the gateway’s log, which holds no replies. Give it beside a capture, a HAR file or a transcript: rich-output inspect FILE --log LOG.',
    );
}

/** A saved log of the gateway, as the answers that asking for it would have brought. */
export function gatewayLogEvents(text: string, time: number): TraceEvent[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  if (!isGatewayLog(text))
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
