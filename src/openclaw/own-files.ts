import { type Fields, fieldsOf, isFields, stringOf } from '../general/fields.ts';

/** A line of a transcript or of a raw-stream log, as far as it is read. */
export type Entry = { time?: number } & (
  | { kind: 'session'; id: string }
  | { kind: 'message'; message: Fields }
  /** `ends`: it is a whole message, and not a delta of one. */
  | { kind: 'model-text'; runId: string; sessionId?: string; text: string; ends: boolean }
  /** A line of either file that says nothing of a reply. */
  | { kind: 'other' }
);

export type OwnFile = 'transcript' | 'raw-stream';

/** The field of a line that holds what the model wrote. */
export const ENTRY_TEXT = { message: 'message', 'model-text': 'rawText' } as const;

export const SQLITE_MAGIC = 'SQLite format 3';
export const STORE = {
  sessions:
    'SELECT session_id AS id, count(*) AS rows, max(created_at) AS time FROM transcript_events GROUP BY 1 ORDER BY 3 DESC',
  rows: 'SELECT * FROM transcript_events WHERE session_id = ? ORDER BY seq',
};

/** Which of the gateway's files a line is from, if either. */
export function ownFileOf(line: unknown): OwnFile | undefined {
  const { type, event, id, parentId, message, ts, cwd } = fieldsOf(line);
  if (typeof event === 'string' && event.startsWith('assistant_') && ts !== undefined) return 'raw-stream';
  if (type === 'session') return id !== undefined || cwd !== undefined ? 'transcript' : undefined;
  const isRow = type === 'message' ? isFields(message) : typeof type === 'string' && parentId !== undefined;
  return isRow ? 'transcript' : undefined;
}

const LATEST_TIME = 8e15;

function timeOf(written: unknown): number | undefined {
  const time = typeof written === 'string' ? Number(written) || Date.parse(written) : written;
  return typeof time === 'number' && time >= 0 && time <= LATEST_TIME ? time : undefined;
}

function rawStreamEntry({ event, ts, runId, sessionId, rawText, delta }: Fields): Entry | undefined {
  const ends = event === 'assistant_message_end';
  if (!ends && event !== 'assistant_text_stream') return { kind: 'other' };
  const text = ends ? rawText : (delta ?? '');
  if (typeof runId !== 'string' || typeof text !== 'string') return undefined;
  return { kind: 'model-text', time: timeOf(ts), runId, sessionId: stringOf(sessionId), text, ends };
}

function transcriptEntry({ type, id, timestamp, message }: Fields): Entry | undefined {
  if (type === 'session') return typeof id === 'string' ? { kind: 'session', id } : { kind: 'other' };
  // A message under another type would be dropped unseen.
  if (type !== 'message') return fieldsOf(message).role === undefined ? { kind: 'other' } : undefined;
  if (!isFields(message) || typeof message.role !== 'string') return undefined;
  // On disk, the id stands beside the message.
  const meta = { id, ...fieldsOf(message.__openclaw) };
  return { kind: 'message', time: timeOf(timestamp) ?? timeOf(message.timestamp), message: { ...message, __openclaw: meta } };
}

/** Nothing, if the line is not one of that file's. */
export function entryOf(line: Fields, file: OwnFile): Entry | undefined {
  if (file === 'raw-stream') return typeof line.event === 'string' ? rawStreamEntry(line) : undefined;
  return typeof line.type === 'string' ? transcriptEntry(line) : undefined;
}
