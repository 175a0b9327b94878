import https from 'node:https';
import { pathToFileURL } from 'node:url';
import { generate } from 'selfsigned';
import { NO_GPU } from '../../src/playwright/chromium.ts';
import { findChromium } from '../../src/playwright/find-chromium.ts';
import { freePortPair, listen, stop } from '../../src/playwright/gateway/loopback.ts';
import { ROOT } from '../support/paths.ts';
import { startProxy } from '../support/proxy.ts';
import { test as base, expect, OPENCLAW } from '../support/test.ts';

const pair = await generate([{ name: 'commonName', value: 'localhost' }]);
const tls = { key: pair.private, cert: pair.cert };
const OUTSIDE_PORT = await freePortPair();
const SANDBOX_PORT = OUTSIDE_PORT + 1;
const OUTSIDE = ['files.example.test', 'cdn.jsdelivr.net'];
const NAMES = `${OUTSIDE.map((name) => `MAP ${name} 127.0.0.1:${OUTSIDE_PORT}, `).join('')}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;

const test = base.extend({
  chatUrl: async ({ gateway, own }, use) => use(await gateway.newChat((await own(startProxy(gateway, {}, { tls }))).origin)),
});

test.use({
  launchOptions: {
    executablePath: findChromium(),
    args: [`--host-resolver-rules=${NAMES}`, '--ignore-certificate-errors', ...NO_GPU],
  },
  openclaw: {
    ...OPENCLAW,
    config: {
      gateway: { controlUi: { basePath: '/team', allowExternalEmbedUrls: true } },
      mcp: { apps: { sandboxOrigin: `https://127.0.0.1:${SANDBOX_PORT}` } },
    },
    env: { NODE_OPTIONS: `--import ${pathToFileURL(`${ROOT}/e2e/support/loopback-names.js`)}` },
  },
});

async function startOutside() {
  const bodies = {
    '/page.html': ['text/html', '<p>An outside page</p>'],
    '/npm/plot.js': ['text/javascript', 'console.log("From the CDN")'],
    '/chart.png': ['image/png', OPENCLAW.files['out/chart.png']],
  };
  const server = https.createServer(tls, ({ url }, reply) =>
    bodies[url] ? reply.writeHead(200, { 'content-type': bodies[url][0] }).end(bodies[url][1]) : reply.writeHead(404).end(),
  );
  await listen(server, OUTSIDE_PORT);
  return { stop: () => stop(server) };
}

test('behind an https proxy with a base path, with outside pages, CDN scripts and remote media', async ({
  live,
  gateway,
  own,
  page,
}) => {
  const { ask, panel, directive, documentBody, button, urlBody } = live;
  await own(startOutside());
  await own(startProxy({ port: gateway.port + 1 }, {}, { tls, port: SANDBOX_PORT }));

  const local = await ask('Report.\n[embed ref="cv_status" height="200" /]\nMEDIA:out/chart.png');
  expect(local).toDeliver('out/chart.png');
  expect(local).toShowEmbed('cv_status');
  expect(local).toHaveNoProblems();
  await expect(directive('chart.png').locator('img')).toHaveJSProperty('naturalWidth', 128);
  await expect(documentBody()).toContainText('Script ran');

  const scripts = ['plot', 'gone'].map((name) => `<script src="https://cdn.jsdelivr.net/npm/${name}.js"></script>`);
  const widget = await ask(
    { tools: [{ name: 'show_widget', args: { title: 'Plot', widget_code: `<p>Plot</p>${scripts.join('')}` } }] },
    'Above.',
  );
  expect(widget.problems).toMatchObject([{ code: 'widget/failed-resource', message: expect.stringContaining('gone.js') }]);
  for (const place of ['page', 'preview'])
    await expect(panel.getByRole('region', { name: `Console in the ${place}` })).toContainText('From the CDN');

  const outside = await ask('[embed url="https://files.example.test/page.html" title="Outside" /]');
  expect(outside).toShowEmbed('Outside');
  await expect(page.frameLocator('iframe[title="Outside"]').locator('body')).toHaveText('An outside page');
  await button('Load it').click();
  await expect(urlBody()).toHaveText('An outside page');

  // The gateway fetches remote media itself, and refuses a name that leads to its own machine.
  const remote = await ask('A picture.\nMEDIA:https://files.example.test/chart.png');
  expect(remote).not.toDeliver('https://files.example.test/chart.png');
  expect(remote.problems).toMatchObject([{ code: 'delivery/failed', advice: expect.stringContaining('downloads it itself') }]);
});
