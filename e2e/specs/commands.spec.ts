import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { exportAll } from '../../src/files/write/export-capture.ts';
import { CALLS_AS_TEXT } from '../../src/testing/calls-as-text.ts';
import { run } from '../../src/testing/frames.ts';
import { Traffic } from '../../src/testing/traffic.ts';
import { command, start, written } from '../support/command.ts';
import { changeApp } from '../support/mcp-app.ts';
import { startProxy } from '../support/proxy.ts';
import { expect, test, WITH_TOOLS } from '../support/test.ts';

test.use({ openclaw: WITH_TOOLS, withPanel: false });
test.describe.configure({ timeout: 480_000 });

const codesOf = ({ problems }) => problems.map(({ code }) => code);

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test('run gives the gateway’s verdict on a reply that check passes', async ({}, info) => {
  const reply = written(info, 'reply.txt', 'MEDIA:out/sales.csv\nMEDIA:out/nope.png\n[embed ref="cv_gone" /]');
  written(info, 'workspace/out/sales.csv', 'day,total\n');
  expect(await command(['check', reply])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/syntax only.*rich-output run/),
  });
  const { stdout, stderr, status } = await command(['run', reply, '--workspace', info.outputPath('workspace'), '--json']);
  expect(status, stderr).toBe(1);
  const [turn] = JSON.parse(stdout).turns;
  expect(turn).toDeliver('out/sales.csv');
  expect(codesOf(turn)).toEqual(['delivery/file-not-found', 'load/document-unavailable']);
  expect(fs.readdirSync(info.outputPath('workspace'), { recursive: true })).toEqual(['out', 'out/sales.csv']);
});

test('inspect URL judges a running gateway and sends nothing, and run replays its capture without its tools', async ({
  chat,
  gateway,
  own,
  page,
}, info) => {
  changeApp(gateway);
  await chat.send('Earlier', { replies: ['MEDIA:out/nope.png'] });
  await chat.send('Chart', { replies: [{ tools: [{ name: 'viz__chart', args: { total: 1 } }] }, 'There.'] });
  const document = '<p>Hi</p><script>null.length</script>';
  const broken = await chat.send('Widget', {
    replies: [{ tools: [{ name: 'show_widget', args: { title: 'Slip', widget_code: document } }] }, 'So.'],
  });
  await expect
    .poll(async () => (await chat.turns()).at(-1))
    .toMatchObject({ text: expect.stringContaining('woke me'), status: 'ok' });
  const capture = written(info, 'capture.json', await chat.capture());
  await page.close();

  // The gateway logs only its slow requests, so a proxy lists them.
  const methods = [];
  const proxy = await own(startProxy(gateway, { onSent: ({ method }) => methods.push(method) }));
  const address = `${proxy.origin}/chat?session=${broken.sessionKey}`;
  const refused = await command(['inspect', address], { env: { OPENCLAW_GATEWAY_TOKEN: 'wrong-token' } });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('turned the page away') });
  for (const name of ['inspect', 'open']) {
    const { stdout, stderr, status } = await command([name, address, '--last', '3', '--json'], {
      env: { OPENCLAW_GATEWAY_TOKEN: gateway.token },
    });
    expect(status, stderr).toBe(1);
    expect(JSON.parse(stdout).turns.map((turn) => [turn.status, ...codesOf(turn)])).toEqual([
      ['ok'],
      ['error', 'widget/script-error'],
      ['ok'],
    ]);
    expect(stdout + stderr).not.toContain(gateway.token);
  }
  expect(methods).toContain('canvas.document.view');
  expect(methods.filter((method) => /wake|send|inject/.test(method))).toEqual([]);

  const { turns, notes } = JSON.parse((await command(['run', capture, '--json'])).stdout);
  expect(turns.map(codesOf)).toEqual([['delivery/file-not-found'], [], ['widget/script-error'], []]);
  expect(notes).toContainEqual(expect.stringMatching(/Turn 2: The call of “viz__chart” is left out/));
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test('run makes no call of a capture’s text that looks like one @long', async ({}, info) => {
  const traffic = new Traffic();
  for (const [index, reply] of CALLS_AS_TEXT.entries()) traffic.send(`r${index}`).frames(run(`r${index}`, reply));
  const capture = written(info, 'capture.json', JSON.stringify(exportAll(traffic.events)));
  const { turns } = JSON.parse((await command(['run', capture, '--json'])).stdout);
  expect(turns.map(({ tools }) => tools)).toEqual(CALLS_AS_TEXT.map(() => []));
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
test('run starts no tool and no server until each is asked for @long', async ({}, info) => {
  const [byTool, byServer] = ['by-tool', 'by-server'].map((name) => info.outputPath(name));
  const reply = written(info, 'reply.txt', `[tool:exec] ${JSON.stringify({ command: `touch '${byTool}'` })}`);
  const servers = { marker: { command: 'touch', args: [byServer] } };
  const args = ['run', reply, '--config', written(info, 'openclaw.json', JSON.stringify({ mcp: { servers } }))];

  const { stdout } = await command(args);
  expect(stdout).toMatch(/reply\/tool-call.*--trust-config: mcp\.servers.*--allow-tool exec/s);
  expect([byTool, byServer].map((file) => fs.existsSync(file))).toEqual([false, false]);

  await command([...args, '--trust-config', '--allow-tool', 'exec', '--allow-tool', 'marker__any']);
  expect([byTool, byServer].map((file) => fs.existsSync(file))).toEqual([true, true]);
});

for (const [signal, moment] of [
  ['SIGKILL', 'rich-output-profile-'],
  ['SIGINT', 'rich-output-profile-'],
  ['SIGHUP', 'rich-output-'],
]) {
  test(`${signal} as soon as there is a ${moment} folder leaves nothing @long`, async ({ own }, info) => {
    // A socket's path in it has to be short.
    const temporary = fs.mkdtempSync('/tmp/left-');
    await own({ stop: () => fs.rmSync(temporary, { recursive: true }) });
    const ours = () => fs.readdirSync(temporary).filter((name) => name.startsWith('rich-output-'));
    const { child, ended } = start(['run', written(info, 'reply.txt', 'Hello.')], { env: { TMPDIR: temporary } });
    const working = () =>
      execFileSync('ps', ['axeww'], { encoding: 'utf8', maxBuffer: Infinity })
        .split('\n')
        .filter((line) => line.includes(`${temporary}/rich-output-`));
    await expect.poll(() => ours().some((name) => name.startsWith(moment)), { intervals: [50], timeout: 240_000 }).toBe(true);
    expect(working()).not.toEqual([]);
    child.kill(signal);
    await ended;
    await expect.poll(working).toEqual([]);
    expect(ours()).toEqual([]);
  });
}
