import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { releaseFolder } from '../../src/playwright/gateway/find-openclaw.ts';
import { gatewayEnvironment } from '../../src/playwright/gateway/gateway-config.ts';
import { catalogue } from '../../src/problems/catalogue.ts';
import { ON_CHANNELS } from '../channels/settings.ts';
import { written } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { expect, test } from '../support/test.ts';

const config = { ...ON_CHANNELS.config, plugins: { entries: { 'rich-output': { enabled: false } } } };
test.use({ withPanel: false, openclaw: { ...ON_CHANNELS, config } });
test.describe.configure({ timeout: 420_000 });

const SLOW = { tools: [{ name: 'exec', args: { command: 'sleep 3' } }] };
const REPLIES = [
  ['Hello.'],
  ['Here.\nMEDIA:out/chart.png\nMEDIA:out/nope.png'],
  [SLOW, 'That took a while.'],
  ['MEDIA:out/chart.png'],
];

test('the command beside an unknown send installs the plugin, which changes no call and survives a restart', async ({
  telegram,
  discord,
  gateway,
  page,
  chat,
}, info) => {
  async function play(round) {
    const results = [];
    for (const [index, reader] of [telegram, discord].entries())
      for (const [number, replies] of REPLIES.entries()) {
        const { turn, sent } = await reader.send(`${round} ${index} ${number}`, { replies });
        // Telegram's progress draft is deleted some seconds after the reply.
        if (reader === telegram && replies.includes(SLOW))
          await expect.poll(() => gateway.standIns[0].calls).toContain('deleteMessage');
        results.push({ status: turn.status, sent: replies.includes(SLOW) ? sent.slice(-1) : sent });
      }
    // A progress draft is edited as often as time allows.
    const calls = gateway.standIns.map((standIn) => standIn.calls.splice(0).filter((call) => !/edit|PATCH/.test(call)));
    return { statuses: results.map(({ status }) => status), sent: results.map(({ sent }) => sent), calls };
  }
  async function restart() {
    for (const standIn of gateway.standIns) standIn.isConnected = false;
    await gateway.restart();
    await page.reload();
  }
  const without = await play('Without');
  expect(without.statuses.at(-1)).toBe('unknown');

  const file = path.join(gateway.state, 'openclaw.json');
  const { plugins, ...settings } = JSON.parse(fs.readFileSync(file, 'utf8'));
  delete plugins.entries['rich-output'];
  fs.writeFileSync(
    file,
    JSON.stringify({
      ...settings,
      plugins: { ...plugins, load: undefined, allow: plugins.allow.filter((id) => id !== 'rich-output') },
    }),
  );
  const scripts = {
    openclaw: `${releaseFolder(gateway.release)}/node_modules/openclaw/openclaw.mjs`,
    'rich-output': `${ROOT}/.output/lib/cli.js`,
  };
  for (const [name, script] of Object.entries(scripts))
    fs.chmodSync(written(info, `bin/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${script}" "$@"`), 0o755);
  const env = {
    ...gatewayEnvironment(gateway.home, gateway.state, true),
    PATH: `${info.outputPath('bin')}${path.delimiter}${process.env.PATH}`,
  };
  execSync(/`(openclaw plugins install .*?)`/.exec(catalogue['unknown/channel-send'].advice)[1], { env });
  await restart();

  const installed = await play('With');
  expect(installed.statuses).toEqual(['ok', 'error', 'ok', 'ok', 'ok', 'error', 'ok', 'ok']);
  expect([installed.sent, installed.calls]).toEqual([without.sent, without.calls]);

  const { runId } = (await chat.turns()).at(-1);
  await restart();
  expect((await gateway.call({ method: 'rich-output.receipts', params: { runIds: [runId] } })).receipts).toMatchObject([
    { channel: 'discord', success: true },
  ]);
});
