import fs from 'node:fs';
import path from 'node:path';
import { freePortPair } from '../../src/playwright/gateway/loopback.ts';
import { startProxy } from '../support/proxy.ts';
import { test as base, expect, OPENCLAW } from '../support/test.ts';

const BY_URL = 'Here.\n[embed url="/__openclaw__/canvas/documents/cv_report/index.html" /]';

const test = base.extend({
  /** What the proxy does wrong. A test sets it as it goes. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  faults: ({}, use) => use({}),
  chatUrl: async ({ own, gateway, faults }, use) => use(await gateway.newChat((await own(startProxy(gateway, faults))).origin)),
  /** Gets a reply through a faulty proxy, and gives the panel. */
  through: ({ live, faults }, use) =>
    use(async (planted, reply) => {
      Object.assign(faults, planted);
      await live.ask(reply);
      return live;
    }),
});

const answer = (pattern, status, headers, body) => (request, reply) =>
  pattern.test(request.url) && reply.writeHead(status, headers).end(body);

test('the sandbox port is unreachable', async ({ through }) => {
  const closedPort = await freePortPair();
  const onFrame = (frame, name) => name === 'canvas.document.view' && Object.assign(frame.payload, { sandboxPort: closedPort });
  const { finding, directive, button, documentBody } = await through({ onFrame }, 'Here.\n[embed ref="cv_status" /]');
  await expect(finding('load/sandbox-unreachable')).toContainText(
    new RegExp(`port ${closedPort}.*gateway itself is fine.*observed`),
  );
  await expect(directive('cv_status').locator('.step').last()).toHaveText('loaded');
  await button('Try it in the preview').click();
  await expect(documentBody()).toContainText('Script ran');
});

test('media gets 401 while chat works', async ({ through }) => {
  const { finding, panel, button } = await through(
    { onRequest: answer(/\/api\/chat\/media\//, 401) },
    'Here.\nMEDIA:out/chart.png',
  );
  await expect(finding('load/unauthorized')).toContainText(/chart\.png.*401.*observed/);
  await button('Show evidence').first().click();
  await expect(panel.getByRole('region', { name: 'Frame details' })).toContainText('status: 401');
  await expect(panel.locator('body')).not.toContainText(/mediaTicket=v1/);
});

test('a capability has expired', async ({ page, faults, through }) => {
  // The page is told to go on using its first capability, which the gateway has just retired.
  let first;
  const onFrame = ({ payload }, name) => {
    if (name === 'connect') first = payload.pluginSurfaceUrls;
    if (name === 'plugin.surface.refresh') payload.pluginSurfaceUrls = first;
  };
  faults.onFrame = onFrame;
  await page.reload();
  const { finding } = await through({}, BY_URL);
  await expect(finding('load/unauthorized')).toContainText(/401\. Its capability was issued.*never renewed/);
});

test('a login redirect denies framing', async ({ through }) => {
  const toLogin = answer(/\/__openclaw__\/cap\//, 302, { location: '/sign-in' });
  const login = answer(/^\/sign-in/, 200, { 'content-type': 'text/html', 'x-frame-options': 'DENY' }, 'Sign in');
  const { finding } = await through({ onRequest: (...exchange) => toLogin(...exchange) || login(...exchange) }, BY_URL);
  await expect(finding('load/framing-denied')).toContainText(/redirected to .*\/sign-in.*forbids framing.*observed/);
});

test('workspaceOnly refuses a file, and the gateway’s check says why', async ({ gateway, through }) => {
  const outside = path.join(gateway.home, 'outside.png');
  fs.copyFileSync(path.join(gateway.workspace, 'out/chart.png'), outside);
  const { finding, button, rejected } = await through({}, `Here.\nMEDIA:${outside}`);
  await expect(rejected).toContainText('The gateway refused');
  // The page checks the file itself only if it draws the line before the gateway replaces it.
  await button('Ask the gateway to check this file').click();
  await expect(finding('delivery/outside-allowed-folders')).toContainText(/workspaceOnly.*observed/);
});

test('a pinned widget whose data never arrives is unknown, until a reload brings it', async ({ page, live, faults }) => {
  faults.onFrame = (_, name) => name === 'board.data.read' && new Promise(() => {});
  const widget_code = `<p>Sessions: <b id="count">none yet</b></p>
    <script>openclaw.data.read('sessions.list').then(() => (count.textContent = 'listed'))</script>`;
  const args = { title: 'Sessions', name: 'sessions', pin: true, widget_code, capabilities: { tools: ['sessions.list'] } };
  const turn = await live.ask({ tools: [{ name: 'show_widget', args }] }, 'There.');
  expect(turn.unknowns).toMatchObject([{ code: 'unknown/widget-data' }]);
  faults.onFrame = undefined;
  // The widget's copy in the chat may not read data. Its error starts a newer turn, which the panel would select.
  await live.rows.filter({ hasText: turn.prompt }).click();
  await page.reload();
  await expect(live.directive('Sessions: listed').locator('.fate')).toHaveText('delivered');
});

test('a reply is dropped from history', async ({ page, through }) => {
  const onFrame = ({ payload }) => {
    if (Array.isArray(payload?.messages))
      payload.messages = payload.messages.filter((entry) => (entry.message ?? entry).role !== 'assistant');
  };
  const { raw, finding, showTab, panel } = await through({ onFrame }, 'Backup finished.');
  await expect(raw).toContainText('From the model’s last message');
  await page.reload();
  await expect(finding('turn/vanished')).toContainText('a history response lacks it');
  await showTab('Journey');
  await expect(panel.locator('.verdict')).toContainText('by the gateway or by a proxy');
  await expect(panel.locator('.journey del').last()).toContainText('Backup finished.');
  const marked = panel.locator('.journey li').filter({ has: panel.getByLabel('first copy with the problem') });
  await expect(marked.locator('h2')).toHaveText(['History']);
});

test.describe(() => {
  test.use({ openclaw: { ...OPENCLAW, config: { gateway: { controlUi: { basePath: '/team' } } } } });
  test('HTML is served for an image under a base path', async ({ through }) => {
    const onRequest = answer(/^\/team\/api\/chat\/media\//, 200, { 'content-type': 'text/html' }, '<!doctype html>');
    const { finding } = await through({ onRequest }, 'Here.\nMEDIA:out/chart.png');
    await expect(finding('load/wrong-content-type')).toContainText(/web page from “\/team\/api\/chat\/media/);
  });
});
