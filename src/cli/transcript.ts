import zlib from 'node:zlib';
import { isStore } from '../files/read/bytes.ts';
import { FileError } from '../files/read/file-error.ts';
import { safeJson } from '../files/write/terminal.ts';
import { fieldsOf, parseJson } from '../general/fields.ts';
import { escaped, inertJson } from '../general/inert.ts';
import { messageShape } from '../openclaw/message-shape.ts';
import { decodeMessage } from '../openclaw/messages.ts';
import { STORE } from '../openclaw/own-files.ts';
import { keep } from '../openclaw/shape.ts';
import { counted, quote } from '../problems/problem.ts';
import { Scrubber } from '../redact/scrubber.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';

type Database = import('node:sqlite').DatabaseSync;

function* linesOf(database: Database, id: string): Generator<string> {
  for (const row of database.prepare(STORE.rows).iterate({ id }))
    yield String(row.event_json ?? zlib.zstdDecompressSync(row.event_zstd as Uint8Array));
}

function firstPromptOf(database: Database, id: string) {
  for (const line of linesOf(database, id)) {
    const message = decodeMessage(keep(messageShape, fieldsOf(parseJson(line)).message) ?? {});
    if (message.kind === 'prompt') return message;
  }
  return undefined;
}

function list(database: Database, json: boolean): Output {
  const scrubber = new Scrubber();
  const sessions = database
    .prepare(STORE.sessions)
    .all()
    .map(({ id, key, channel, rows, time }) => {
      const first = firstPromptOf(database, String(id));
      const words = first?.texts.join(' ').slice(0, 1000) ?? '';
      scrubber.learnTexts([words]);
      return {
        id: String(id),
        key: String(key ?? ''),
        channel: first?.channel?.name ?? String(channel ?? 'webchat'),
        time: new Date(Number(time)).toISOString(),
        rows: Number(rows),
        prompt: scrubber.scrub(words).replace(/\s+/g, ' ').trim(),
      };
    });
  const lines = sessions.map(({ id, time, rows, key, channel, prompt }) => [
    id,
    time,
    counted(rows, 'row'),
    key,
    channel,
    quote(prompt),
  ]);
  return {
    stdout: json ? safeJson(sessions) : lines.map((cells) => `${escaped(cells.join('  '))}\n`).join(''),
    stderr: `${counted(sessions.length, 'session')}, newest first. Name one by its id or its key to print it.\n`,
    exitCode: 0,
  };
}

/** A key has had several sessions if it was reset, and stands for the newest. */
function print(database: Database, name: string, json: boolean): Output {
  const named = database
    .prepare(STORE.sessions)
    .all()
    .filter(({ id, key }) => id === name || key === name);
  if (!named[0]) throw new FileError(`It has no session “${name}”. Leave that out to list them.`);
  const lines = [...linesOf(database, String(named[0].id))];
  return {
    stdout: json ? safeJson(lines.map((line) => JSON.parse(line))) : inertJson(`${lines.join('\n')}\n`),
    stderr: named.length > 1 ? `That key has had ${named.length} sessions. This is the newest; name another by its id.\n` : '',
    exitCode: 0,
  };
}

/** Lists the sessions in OpenClaw's SQLite store, or prints one as the transcript that `inspect` reads. */
export async function transcript(path: string, session: string | undefined, json: boolean): Promise<Output> {
  if (!isStore(await readInput(path, Infinity))) throw new FileError('It is not an SQLite database.');
  const sqlite = process.getBuiltinModule('node:sqlite');
  if (!sqlite || !zlib.zstdDecompressSync) throw new FileError('Reading it needs Node 22.15 or later, as OpenClaw itself does.');
  let database: Database | undefined;
  try {
    database = new sqlite.DatabaseSync(path, { readOnly: true });
    return session === undefined ? list(database, json) : print(database, session, json);
  } catch (error) {
    if (error instanceof FileError) throw error;
    const { message } = error as Error;
    const cause = message.includes('no such')
      ? 'not a store of transcripts, which is agents/<id>/agent/openclaw-agent.sqlite'
      : 'damaged';
    throw new FileError(`It is ${cause} (${message}).`);
  } finally {
    database?.close();
  }
}
