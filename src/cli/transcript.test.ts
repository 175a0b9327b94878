import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { run } from './run.ts';

/** One session, whose second answer replaced the first in a rewind. */
function store(change = '') {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-store-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const database = new DatabaseSync(`${folder}/agent.sqlite`);
  database.exec(`CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd, created_at);
    CREATE TABLE session_windows AS SELECT 's1' AS session_id, 'agent:main:main' AS session_key, 'telegram' AS channel;
    CREATE TABLE session_transcript_active_events AS SELECT 's1' AS session_id, column1 AS event_seq FROM (VALUES (1), (3))`);
  const said = (role, content) => ({ type: 'message', message: { role, content } });
  for (const [seq, row] of [
    { type: 'session', id: 's1' },
    said('user', 'Map, please'),
    said('assistant', 'Old'),
    said('assistant', 'New'),
  ].entries())
    database.prepare("INSERT INTO transcript_events VALUES ('s1', ?, ?, NULL, 1800000000000)").run(seq, JSON.stringify(row));
  database.exec(change);
  database.close();
  return `${folder}/agent.sqlite`;
}

test('sessions are listed with their key, channel and first prompt', async () => {
  const file = store();
  expect((await run(['transcript', file])).stdout).toMatch(/^s1 .* agent:main:main {2}telegram {2}“Map, please”\n$/);
  expect(JSON.parse((await run(['transcript', file, '--json'])).stdout)).toMatchObject([
    { id: 's1', key: 'agent:main:main', prompt: 'Map, please' },
  ]);
});

test('a session is printed by its key, without its rewound branch', async () => {
  const rows = JSON.parse((await run(['transcript', store(), 'agent:main:main', '--json'])).stdout);
  expect(rows.map(({ type, message }) => message?.content ?? type)).toEqual(['session', 'Map, please', 'New']);
});

test('a damaged row gets its cause and exit 2', async () => {
  const file = store("UPDATE transcript_events SET event_json = NULL, event_zstd = x'0102030405' WHERE seq = 3");
  expect(await run(['transcript', file, 's1'])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('It is damaged') });
});
