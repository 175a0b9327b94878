import https from 'node:https';
import { defu } from 'defu';
import { generate } from 'selfsigned';
import { NO_GPU } from '../../src/playwright/chromium.ts';
import { findChromium } from '../../src/playwright/find-chromium.ts';
import { freePortPair, listen, stop } from '../../src/playwright/gateway/loopback.ts';
import { follow } from '../remedies/follow.ts';
import { REMEDIES } from '../remedies/table.ts';
import { userOf } from '../remedies/user.ts';
import { changeApp } from '../support/mcp-app.ts';
import { startProxy } from '../support/proxy.ts';
import { test as base, OPENCLAW, WITH_TOOLS } from '../support/test.ts';

const OUTSIDE_PORT = await freePortPair();
const NAMES = ['files.example.test', 'cdn.jsdelivr.net'].map((name) => `MAP ${name} 127.0.0.1:${OUTSIDE_PORT}`);
const BODIES = {
  '/plot.js': ['text/javascript', 'console.log("Plotted")'],
  '/rows.json': ['application/json', '[9]'],
  '/note.wav': ['audio/wav', OPENCLAW.files['out/note.wav']],
};

async function startOutside() {
  const { private: key, cert } = await generate([{ name: 'commonName', value: 'localhost' }]);
  const server = https.createServer({ key, cert }, ({ url }, reply) => {
    const [type = 'text/plain', body] = BODIES[url] ?? [];
    reply.writeHead(body ? 200 : 404, { 'content-type': type, 'access-control-allow-origin': '*' }).end(body);
  });
  await listen(server, OUTSIDE_PORT);
  return { stop: () => stop(server) };
}

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  faults: ({}, use) => use({}),
  chatUrl: async ({ own, gateway, faults }, use) => use(await gateway.newChat((await own(startProxy(gateway, faults))).origin)),
  async user({ chat, page, gateway, faults, own }, use) {
    await own(startOutside());
    await use(userOf({ chat, page, gateway, faults, own }));
    changeApp(gateway);
  },
});

const rules = [...NAMES, 'MAP * ~NOTFOUND', 'EXCLUDE 127.0.0.1'].join(', ');
test.use({
  withPanel: false,
  serviceWorkers: 'block',
  launchOptions: {
    executablePath: findChromium(),
    args: [`--host-resolver-rules=${rules}`, '--ignore-certificate-errors', ...NO_GPU],
  },
});

const tried = REMEDIES.filter(({ untried, onTelegram }) => !untried && !onTelegram);
// Those that share a gateway go first, so that it is started once.
for (const row of [...tried.filter(({ config }) => !config), ...tried.filter(({ config }) => config)]) {
  test.describe(() => {
    test.use({ openclaw: { ...WITH_TOOLS, config: defu(row.config, row.withoutTools ? {} : WITH_TOOLS.config) } });
    test(`${row.code}: ${row.cause}`, ({ user }) => follow(row, user));
  });
}
