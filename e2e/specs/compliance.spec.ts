import fs from 'node:fs';
import path from 'node:path';
import { buildOf } from '../../src/playwright/paths.ts';
import { run } from '../../src/testing/frames.ts';
import { launchBrowser } from '../support/browser.ts';
import { observeBehaviour } from '../support/compliance.ts';
import { expect, test } from '../support/test.ts';

/** Another tool's wrapper, of the usual hand-made kind. */
function wrap() {
  const [Inner, innerFetch] = [WebSocket, fetch];
  window.wrapped = [];
  window.WebSocket = class extends Inner {
    send(data) {
      window.wrapped.push(JSON.parse(data).method);
      super.send(data);
    }
  };
  window.fetch = (...args) => (window.wrapped.push(args[0]), innerFetch(...args));
}

test('WebSocket and fetch behave as without the extension, with no report and no noise', async ({ standIn, own, page }) => {
  standIn.routes.set('/api/chat/media/endless', (_, reply) =>
    reply.writeHead(200, { 'content-type': 'audio/wav' }).write('chunk'),
  );
  const bare = (await own(launchBrowser({ extension: null }))).context.pages()[0];
  const observe = async (page, pagePath, socketPath) => {
    const noise = [];
    page.removeAllListeners('console').on('console', (message) => noise.push(message.text()));
    page.removeAllListeners('pageerror').on('pageerror', (error) => noise.push(error.message));
    await page.addInitScript(() => addEventListener('message', ({ data }) => console.log('message', data)));
    await page.goto(standIn.origin + pagePath);
    if (page !== bare && pagePath === '/') await page.waitForFunction(() => window.__richOutput);
    return {
      ...(await page.evaluate(observeBehaviour, socketPath)),
      noise,
      globals: pagePath === '/' ? [] : await page.evaluate(() => Object.getOwnPropertyNames(window).sort()),
    };
  };
  for (const paths of [
    ['/plain', '/echo'],
    ['/', '/echo-gateway'],
  ]) {
    const expected = await observe(bare, ...paths);
    expect(expected.exchange[0]).toContain('first 1,2 true');
    expect(await observe(page, ...paths)).toEqual(expected);
  }
  expect(standIn.requests).not.toContain('/csp-report');
});

test('the Console blames the page’s own script for its failed request', async ({ standIn, page, inspect }) => {
  standIn.serve('/page.js', 'onclick = () => fetch("/missing");', { 'content-type': 'text/javascript' });
  await page.goto(standIn.origin);
  const { devtools } = await inspect();
  await devtools.locator('#tab-console').click();
  await page.mouse.click(10, 10);
  const failure = devtools.locator('.console-message', { hasText: '/missing' });
  await expect(failure.locator('.console-message-anchor')).toHaveText(/page\.js:1/);
});

test('a second wrapper works after ours', async ({ standIn, page, inspect }) => {
  const script = fs.readFileSync(path.join(import.meta.dirname, '../support/stand-in-page.js'), 'utf8');
  standIn.serve('/page.js', `(${wrap})();${script}`, { 'content-type': 'text/javascript' });
  (await standIn.connection(() => page.goto(standIn.origin))).send(run('r', 'Seen by both'));
  await expect((await inspect()).rows).toHaveText([/Seen by both/]);
  expect(await page.evaluate(() => window.wrapped)).toEqual(['/control-ui-config.json', 'connect', 'chat.startup']);
});

test('a second wrapper works before ours', async ({ standIn, own }) => {
  // No page script runs before the extension's, so the built scripts are loaded by hand in this order.
  const page = (await own(launchBrowser({ extension: null }))).context.pages()[0];
  const built = (name) => fs.readFileSync(path.join(buildOf('chrome'), name), 'utf8');
  await page.addInitScript(
    `(${wrap})();${built('tap.js')}\n;window.lines = '';document.addEventListener('rich-output:events', ({ detail }) => (lines += detail))`,
  );
  (await standIn.connection(() => page.goto(standIn.origin))).send(run('r', 'Seen by both'));
  await page.evaluate(built('recorder.js'));
  await page.waitForFunction(
    () => window.lines.includes('Seen by both') && window.lines.includes('chat.startup') && window.lines.includes('embedSandbox'),
  );
  expect(await page.evaluate(() => window.wrapped)).toEqual(['/control-ui-config.json', 'connect', 'chat.startup']);
});

test('an exception in our code never reaches the page', async ({ staged: { send }, page }) => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const answered = await page.evaluate(async () => {
    const fail = () => {
      throw new Error('broken');
    };
    Date.now = fail;
    window.socket.send('{"method":"ping"}');
    return (await fetch('/control-ui-config.json')).status;
  });
  send(run('r', 'Still delivered'));
  await page.evaluate(
    () => new Promise((resolve) => setInterval(() => window.received.at(-1).includes('"final"') && resolve(), 20)),
  );
  expect([answered, errors]).toEqual([200, []]);
});

test('nothing is kept of a page that is no Control UI, even if it talks to a gateway', async ({ standIn, page, inspect }) => {
  (await standIn.connection(() => page.goto(`${standIn.origin}/no-app`))).send(run('r', 'Private'));
  await page.waitForFunction(() => window.received.at(-1).includes('"final"'));
  const { panel, frameRows, showTab } = await inspect();
  await expect(panel.getByText('This is not an OpenClaw Control UI')).toBeVisible();
  await showTab('Frames');
  await expect(frameRows).toHaveText([/page loaded/]);
  expect(await page.evaluate(() => '__richOutput' in window)).toBe(false);
});
