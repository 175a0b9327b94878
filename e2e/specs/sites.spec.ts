import { newProfile } from '../../src/playwright/chromium.ts';
import { openPanel } from '../../src/playwright/devtools.ts';
import { until } from '../../src/playwright/wait.ts';
import { run } from '../../src/testing/frames.ts';
import { BROWSER_ARGS, hasContentScript, launchBrowser, NAMED_HOST, stopBackground } from '../support/browser.ts';
import { panelParts } from '../support/panel.ts';
import { startStandIn } from '../support/stand-in.ts';
import { expect, test } from '../support/test.ts';

test('an empty panel says why', async ({ own, page, inspect }) => {
  const standIn = await own(startStandIn({ version: '2027.1.1' }));
  await page.goto(`${standIn.origin}/plain`);
  const { panel } = await inspect();
  const title = panel.locator('.empty-state h2');
  await expect(title).toHaveText('This is not an OpenClaw Control UI');
  const { socket } = await standIn.connection(() => page.goto(standIn.origin));
  await expect(title).toHaveText('No replies yet');
  await expect(panel.getByText('2027.1.1 is newer than any release that was tested')).toBeVisible();
  socket.close();
  await expect(title).toHaveText('Not connected');
  await page.goto('about:blank');
  await expect(title).toHaveText('No access to this page');
});

test('a named host is enabled from the panel, remembered across a restart with its tab restored, and revoked', async ({
  standIn,
  own,
}) => {
  const { path: profile, remove } = newProfile();
  await own({ stop: remove });
  const address = `http://${NAMED_HOST}:${standIn.port}/`;
  const visit = async (chrome) => {
    const page = await chrome.context.newPage();
    const connection = await standIn.connection(() => page.goto(address));
    return { page, ...connection, ...panelParts(await openPanel(page)) };
  };

  const first = await own(launchBrowser({ profile }));
  const { panel, button, rows, showTab } = await visit(first);
  await showTab('Frames');
  await expect(panel.getByText('No access to this site')).toBeVisible();
  // A headless browser cannot answer its own prompt, so the answer is given beforehand.
  const settings = await first.context.newPage();
  await settings.goto('chrome://extensions');
  await settings.evaluate(
    ([id, site]) => chrome.developerPrivate.addHostPermission(id, site),
    [first.extensionId, `http://${NAMED_HOST}/*`],
  );
  (await standIn.connection(() => button('Enable on this site').click())).send(run('r', 'Enabled'));
  await expect(rows).toHaveText([/Enabled/]);
  await first.close();

  let second;
  const restored = await standIn.connection(async () => {
    second = await own(launchBrowser({ profile, args: [...BROWSER_ARGS, '--restore-last-session'] }));
    await (await until('the restored tab', () => second.context.pages().find((page) => page.url() === address))).bringToFront();
  });
  const restoredPage = second.context.pages().find((page) => page.url() === address);
  // The browser restores tabs while it loads extensions, and either can come first. A tab that did has to be reloaded.
  const wasInTime = await hasContentScript(restoredPage, second.extensionId);
  restored.send(run('r', 'Restored'));
  const inRestored = panelParts(await openPanel(restoredPage));
  if (!wasInTime) {
    await expect(inRestored.panel.getByText('This page loaded before the extension')).toBeVisible();
    (await standIn.connection(() => inRestored.button('Reload the page').click())).send(run('r', 'Restored'));
  }
  await expect(inRestored.rows).toHaveText([/Restored/]);
  const options = await second.context.newPage();
  await options.goto(`chrome-extension://${second.extensionId}/options.html`);
  await expect(options.locator('li code')).toHaveText([`http://${NAMED_HOST}`]);
  const again = await visit(second);
  again.send(run('r', 'Remembered'));
  await expect(again.rows).toHaveText([/Remembered/]);

  // An older version registered fewer scripts, and an upgrade in place only starts the background again.
  const registered = () =>
    options.evaluate(async () => (await chrome.scripting.getRegisteredContentScripts()).map(({ id }) => id));
  await options.evaluate(() => chrome.scripting.unregisterContentScripts({ ids: ['widget.js'] }));
  await stopBackground(again.page);
  await expect.poll(registered).toContain('widget.js');

  await options.getByRole('button', { name: /^Revoke/ }).click();
  await expect(options.getByText('No other site is enabled')).toBeVisible();
  await expect(again.button('Enable on this site')).toBeVisible();
  await again.page.evaluate(() => document.addEventListener('rich-output:events', () => (window.recorded = true)));
  again.send(run('s', 'After the revoke'));
  await again.page.waitForFunction(() => window.received.at(-1).includes('After the revoke'));
  await again.page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  expect(await again.page.evaluate(() => window.recorded)).toBeUndefined();
  await expect(again.rows).toHaveText([/Remembered/]);
  await again.page.reload();
  await expect(again.button('Enable on this site')).toBeVisible();
});
