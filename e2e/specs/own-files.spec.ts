import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inspect } from '../../src/index.ts';
import { ROOT } from '../support/paths.ts';
import { expect, OPENCLAW, test } from '../support/test.ts';

const RAW_STREAM = path.join(os.tmpdir(), `rich-output-raw-stream-${process.pid}.jsonl`);

test.use({
  openclaw: {
    ...OPENCLAW,
    files: { ...OPENCLAW.files, 'out/run.log.txt': 'started\n', 'out/large.csv': `n\n${'1234567\n'.repeat(800_000)}` },
    config: { agents: { defaults: { mediaMaxMb: 8 } } },
    env: { OPENCLAW_RAW_STREAM: '1', OPENCLAW_RAW_STREAM_PATH: RAW_STREAM },
  },
});
test.afterAll(() => fs.rmSync(RAW_STREAM, { force: true }));

const command = (...args) =>
  execFileSync(process.execPath, [`${ROOT}/src/cli/main.ts`, ...args], { encoding: 'utf8', stdio: 'pipe' });

test('the real gateway’s raw-stream log and SQLite store open, and two remedies work', async ({ live, gateway }) => {
  const { ask, panel, raw, directive } = live;
  // It is long enough for the store to compress its row.
  const reply = `[[tts:speed=1.2]] [[reply_to_current]] ${'A long answer. '.repeat(200)}\nMEDIA:out/run.log.txt\nMEDIA:out/large.csv`;
  const turn = await ask(reply);
  for (const file of ['out/run.log.txt', 'out/large.csv']) expect(turn).toDeliver(file);
  // The speech tag is there for the log's sake, and speech is off.
  expect(turn).toHaveNoProblems({ ignore: ['speech/no-audio'] });
  await expect(directive('[[tts]]')).toContainText('applied');

  await expect.poll(() => inspect(RAW_STREAM).turns.map(({ text }) => text)).toEqual([reply]);
  await panel.locator('input[type=file]').setInputFiles(RAW_STREAM);
  await expect(raw).toContainText(/\[\[tts:speed=1\.2\]\] \[\[reply_to_current\]\].*From the raw-stream log/s);
  await expect(directive('large.csv').locator('.fate')).toHaveText('delivered');

  const store = path.join(gateway.state, 'agents/main/agent/openclaw-agent.sqlite');
  expect(() => inspect(store)).toThrow(/SQLite.*rich-output transcript/);
  const [session] = command('transcript', store).split(' ');
  const { turns } = inspect(command('transcript', store, session));
  expect(turns).toMatchObject([
    { text: expect.stringContaining('A long answer.'), textSource: 'transcript', problems: [{ code: 'speech/no-audio' }] },
  ]);
  expect(turns[0].attachments.map(({ source }) => source.split('/').at(-1))).toEqual(['run.log.txt', 'large.csv']);
});
