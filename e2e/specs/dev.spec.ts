// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { command, written } from '../support/command.ts';
import { startDev } from '../support/dev.ts';
import { smallApp, smallServer } from '../support/small-app.ts';
import { expect, test } from '../support/test.ts';

test.describe.configure({ timeout: 480_000 });

const processesWith = (words) =>
  execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(words));

test('dev follows a widget through faults, bursts, renames and deletion, and leaves nothing behind', async ({ own }, info) => {
  const temporary = fs.mkdtempSync(path.join(os.tmpdir(), 'dev-'));
  const file = written(info, 'widget.html', '<p>First</p>');
  const picture = info.outputPath('widget.png');
  const dev = await own(
    startDev([file, '--theme', 'dark', '--width', '420', '--screenshot', picture], { env: { TMPDIR: temporary } }),
  );
  const saved = (html) => {
    fs.writeFileSync(file, html);
    return dev.next();
  };
  expect(await dev.next()).toMatchObject({ status: 'ok', text: 'First' });
  expect(fs.readFileSync(picture).readUInt32BE(16)).toBe(420);

  const thrown = await saved('\n<p>Second</p>\n<script>\nmissing()\n</script>');
  expect(thrown.turn.problems).toMatchObject([{ code: 'widget/script-error', file, line: 4 }]);
  expect((await saved('<script>if (</script>')).codes).toEqual(['widget/script-error']);
  const dim = await saved('<p>Third</p>\n<style>\np { color: #111 }\n</style>');
  expect(dim.turn.problems).toMatchObject([{ code: 'widget/unreadable', file, line: 3 }]);

  for (let save = 1; save <= 8; save++) {
    fs.writeFileSync(file, `<p>Burst ${save}</p>`);
    await pause(20);
  }
  expect(await dev.next()).toMatchObject({ status: 'ok', text: 'Burst 8' });
  fs.renameSync(written(info, 'widget.html.tmp', '<p>Renamed</p>'), file);
  expect(await dev.next()).toMatchObject({ status: 'ok', text: 'Renamed' });
  fs.rmSync(file);
  expect(await dev.next()).toMatchObject({ error: expect.stringContaining('There is no such file'), turns: [] });

  expect(await saved('<p>Late</p><script>setTimeout(() => missing(), 5000)</script>')).toMatchObject({
    status: 'ok',
    text: 'Late',
  });
  expect(await dev.next()).toMatchObject({ status: 'error', text: 'Late' });
  expect(await saved('<svg width="90" height="30"><text y="20">Drawn</text></svg>')).toMatchObject({
    status: 'ok',
    text: 'Drawn',
  });
  expect(await saved('<p>Last</p>')).toMatchObject({ status: 'ok', text: 'Last' });

  expect(await dev.stop()).toBe(130);
  expect([dev.verdicts.length, fs.readdirSync(temporary), processesWith(temporary)]).toEqual([11, [], []]);
  fs.rmSync(temporary, { recursive: true });
});

test('dev follows an App and its server, and recovers when the server dies @long', async ({ own }, info) => {
  const page = written(info, 'app.html', smallApp('out.textContent = "Total " + total;'));
  const server = written(info, 'server.mjs', smallServer(1));
  const dev = await own(startDev(['--tool', 'show', '--watch', page, '--', process.execPath, server]));
  const saved = (file, text) => {
    fs.writeFileSync(file, text);
    return dev.next();
  };
  expect(await dev.next()).toMatchObject({ status: 'ok', text: 'Total 1' });
  expect(await saved(server, smallServer(2))).toMatchObject({ status: 'ok', text: 'Total 2' });
  const thrown = await saved(page, smallApp('out.textContent = total.sum();'));
  expect(thrown.turn.problems).toMatchObject([{ code: 'widget/script-error', file: page, line: 9 }]);
  expect(await saved(page, smallApp('out.textContent = "Sum " + total;'))).toMatchObject({ status: 'ok', text: 'Sum 2' });
  expect(await saved(server, smallServer('('))).toMatchObject({
    status: 'error',
    notes: [expect.stringMatching(/server\.mjs:8.*SyntaxError/s)],
  });
  expect(await saved(server, smallServer(3))).toMatchObject({ status: 'ok', text: 'Sum 3' });
  await dev.stop();
  expect(processesWith(server)).toEqual([]);
});

test('dev follows the files that a reply attaches, and a trusted plugin @long', async ({ own }, info) => {
  fs.cpSync(`${import.meta.dirname}/../support/plugin`, info.outputPath('plugin'), { recursive: true });
  const plugins = { allow: ['probe'], load: { paths: [info.outputPath('plugin')] }, entries: { probe: { enabled: true } } };
  const config = written(info, 'openclaw.json', JSON.stringify({ plugins, tools: { alsoAllow: ['give'] } }));
  const replies = written(info, 'replies.json', JSON.stringify([{ tools: [{ name: 'give' }] }, 'Here.\nMEDIA:out/sales.csv']));
  const workspace = path.dirname(written(info, 'workspace/notes.txt', ''));
  const dev = await own(
    startDev([replies, '--workspace', workspace, '--config', config, '--trust-config', '--allow-tool', 'give']),
  );
  expect((await dev.next()).turn.problems).toMatchObject([{ code: 'delivery/file-not-found', file: replies, line: 1 }]);
  written(info, 'workspace/out/sales.csv', 'day,total\n');
  expect((await dev.next()).turn).toDeliver('out/sales.csv');
  const script = info.outputPath('plugin/index.js');
  fs.writeFileSync(script, fs.readFileSync(script, 'utf8').replace('Ready.', 'Changed.'));
  expect((await dev.next()).turn.tools).toMatchObject([{ result: { text: 'Changed.' } }]);
});

test('dev outlives a script that never ends @long', async ({ own }, info) => {
  const file = written(info, 'widget.html', '<p>First</p>');
  const dev = await own(startDev([file]));
  await dev.next();
  fs.writeFileSync(file, '<script>for (;;);</script>');
  expect((await dev.next()).error).toMatch(/stopped answering/);
  fs.writeFileSync(file, '<p>Again</p>');
  expect(await dev.next()).toMatchObject({ status: 'ok', text: 'Again' });
});

test('run shows an HTML file as a widget, and points at its line @long', async ({}, info) => {
  const file = written(info, 'widget.html', '\n<p>Sales</p>\n<script>\nif (\n</script>');
  const { stdout, status } = await command(['run', file]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/syntax error.*\n {4}--> .*widget\.html:5\n/)]);
});
