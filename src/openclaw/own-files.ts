import { type Fields, fieldsOf, isFields, stringOf } from '../general/fields.ts';
import { timeOf } from '../general/time.ts';
import { withOutcomes } from './blocks.ts';

/** A line of a transcript or of a raw-stream log, as far as it is read. */
export type Entry = { time?: number } & (
  | { kind: 'session'; id: string }
  /** `path` is where the line holds the message, or its text. */
  | { kind: 'message'; message: Fields; path: (string | number)[] }
  /** `ends`: it is a whole message, and not a delta of one. */
  | { kind: 'model-text'; runId: string; sessionId?: string; text: string; ends: boolean; path: string[] }
  /** A line of either file that says nothing of a reply. */
  | { kind: 'other' }
);

export type OwnFile = 'transcript' | 'raw-stream' | 'trajectory';

export const SQLITE_MAGIC = 'SQLite format 3';
export const STORE = {
  sessions: `SELECT e.session_id AS id, w.session_key AS key, w.channel, count(*) AS rows, max(e.created_at) AS time
    FROM transcript_events e LEFT JOIN session_windows w USING (session_id) GROUP BY 1 ORDER BY time DESC`,
  /** A rewind leaves its old branch in the store. The heading is on no branch, and nor is any row of a session that has no list of them. */
  rows: `SELECT * FROM transcript_events e WHERE session_id = :id AND (
      seq IN (SELECT event_seq FROM session_transcript_active_events WHERE session_id = :id)
      OR seq = (SELECT min(seq) FROM transcript_events WHERE session_id = :id AND event_json LIKE '{"type":"session"%')
      OR NOT EXISTS (SELECT 1 FROM session_transcript_active_events WHERE session_id = :id)
    ) ORDER BY seq`,
};

/** Which of the gateway's files a line is from, if either. */
export function ownFileOf(line: unknown): OwnFile | undefined {
  const { type, event, id, parentId, message, ts, cwd, traceSchema } = fieldsOf(line);
  if (traceSchema === 'openclaw-trajectory') return 'trajectory';
  if (typeof event === 'string' && event.startsWith('assistant_') && ts !== undefined) return 'raw-stream';
  if (type === 'session') return id !== undefined || cwd !== undefined ? 'transcript' : undefined;
  const isRow = type === 'message' ? isFields(message) : typeof type === 'string' && parentId !== undefined;
  return isRow ? 'transcript' : undefined;
}

function rawStreamEntry({ event, ts, runId, sessionId, rawText, delta }: Fields): Entry | undefined {
  const ends = event === 'assistant_message_end';
  if (!ends && event !== 'assistant_text_stream') return { kind: 'other' };
  const text = ends ? rawText : (delta ?? '');
  if (typeof runId !== 'string' || typeof text !== 'string') return undefined;
  return { kind: 'model-text', time: timeOf(ts), runId, sessionId: stringOf(sessionId), text, ends, path: ['rawText'] };
}

function transcriptEntry({ type, id, timestamp, message }: Fields): Entry | undefined {
  if (type === 'session') return typeof id === 'string' ? { kind: 'session', id } : { kind: 'other' };
  // A message under another type would be dropped unseen.
  if (type !== 'message') return fieldsOf(message).role === undefined ? { kind: 'other' } : undefined;
  if (!isFields(message) || typeof message.role !== 'string') return undefined;
  // On disk, the id stands beside the message.
  const meta = { id, ...fieldsOf(message.__openclaw) };
  return {
    kind: 'message',
    time: timeOf(timestamp) ?? timeOf(message.timestamp),
    message: { ...withOutcomes(message), __openclaw: meta },
    path: ['message'],
  };
}

/** Nothing, if the line is not one of that file's. */
export function entryOf(line: Fields, file: Exclude<OwnFile, 'trajectory'>): Entry | undefined {
  if (file === 'raw-stream') return typeof line.event === 'string' ? rawStreamEntry(line) : undefined;
  return typeof line.type === 'string' ? transcriptEntry(line) : undefined;
}
