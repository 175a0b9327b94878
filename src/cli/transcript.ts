import zlib from 'node:zlib';
import { isStore } from '../files/read/bytes.ts';
import { FileError } from '../files/read/file-error.ts';
import { escaped, inertJson } from '../general/inert.ts';
import { STORE } from '../openclaw/own-files.ts';
import { counted } from '../problems/problem.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';

function query(path: string, sql: string, ...values: string[]) {
  const sqlite = process.getBuiltinModule('node:sqlite');
  if (!sqlite || !zlib.zstdDecompressSync) throw new FileError('Reading it needs Node 22.15 or later, as OpenClaw itself does.');
  try {
    const database = new sqlite.DatabaseSync(path, { readOnly: true });
    const rows = database.prepare(sql).all(...values);
    database.close();
    return rows;
  } catch (error) {
    throw new FileError(
      `It is not a store of transcripts, which is agents/<id>/agent/openclaw-agent.sqlite (${(error as Error).message}).`,
    );
  }
}

/** Lists the sessions in OpenClaw's SQLite store, or prints one as the transcript that `inspect` reads. */
export async function transcript(path: string, session: string | undefined): Promise<Output> {
  if (!isStore(await readInput(path, Infinity))) throw new FileError('It is not an SQLite database.');
  if (session === undefined) {
    const lines = query(path, STORE.sessions).map(
      ({ id, rows, time }) =>
        `${escaped(String(id))}  ${new Date(Number(time)).toISOString()}  ${counted(Number(rows), 'row')}\n`,
    );
    return {
      stdout: lines.join(''),
      stderr: `${counted(lines.length, 'session')}, newest first. Name one to print it.\n`,
      exitCode: 0,
    };
  }
  const rows = query(path, STORE.rows, session);
  if (!rows.length) throw new FileError(`It has no session “${session}”. Leave the id out to list them.`);
  const lines = rows.map((row) => String(row.event_json ?? zlib.zstdDecompressSync(row.event_zstd as Uint8Array)));
  return { stdout: inertJson(`${lines.join('\n')}\n`), exitCode: 0 };
}
