import fs from 'node:fs';
import { openPanel } from '../../src/playwright/devtools.ts';
import { buildOf } from '../../src/playwright/paths.ts';
import { chat, event, run, stored } from '../../src/testing/frames.ts';
import { launchBrowser, stopBackground } from '../support/browser.ts';
import { expect, test } from '../support/test.ts';

test('a background stopped mid-stream loses and doubles nothing', async ({ staged: { panel, raw, send, showTab }, page }) => {
  const deltas = Array.from({ length: 300 }, (_, index) => chat('r', 'delta', 'word '.repeat(index + 1)));
  send(deltas.slice(0, 100));
  await expect(raw).toContainText('word');
  const stopping = stopBackground(page);
  send(deltas.slice(100, 200));
  await stopping;
  send(deltas.slice(200), chat('r', 'final', `${'word '.repeat(300)}end`));
  await expect(raw).toContainText('end');
  await showTab('Journey');
  await expect(panel.locator('.stepper')).toContainText('Delta 300 of 300');
});

test('back and forward keep each page’s turns once', async ({ staged: { rows, send }, standIn, page }) => {
  send(run('a', 'First page'));
  await expect(rows).toHaveCount(1);
  (await standIn.connection(() => page.goto(`${standIn.origin}/?second`))).send(run('b', 'Second page'));
  await expect(rows).toHaveCount(2);
  (await standIn.connection(() => page.evaluate(() => history.back()))).send(run('c', 'Back'));
  await expect(rows).toHaveText([/First page/, /Second page/, /Back/]);
});

test('DevTools closed and reopened has it all, and two tabs do not mix', async ({ staged, standIn, context, inspect }) => {
  const otherTab = await context.newPage();
  const other = await standIn.connection(() => otherTab.goto(standIn.origin));
  const otherPanel = await inspect(otherTab);
  staged.send(run('a', 'While open'));
  other.send(run('x', 'Other tab'));
  await expect(staged.rows).toHaveText([/While open/]);
  await staged.devtools.close();
  staged.send(run('b', 'While closed'));
  await expect((await inspect()).rows).toHaveText([/While open/, /While closed/]);
  await expect(otherPanel.rows).toHaveText([/Other tab/]);
});

test('after the extension is reloaded, the panel says what to do and the page goes on', async ({
  staged,
  standIn,
  context,
  page,
  inspect,
}) => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const settings = await context.newPage();
  await settings.goto('chrome://extensions');
  // Chromium closes DevTools itself when one of its extensions is reloaded.
  await Promise.all([
    staged.devtools.waitForEvent('close'),
    settings.evaluate((id) => chrome.developerPrivate.reload(id), new URL(staged.panel.url()).host),
  ]);
  staged.send(event('still-here', {}));
  await page.waitForFunction(() => window.received.at(-1).includes('still-here'));

  const { panel, button, rows } = await inspect();
  await expect(panel.getByText('This page loaded before the extension')).toBeVisible();
  (await standIn.connection(() => button('Reload the page').click())).send(run('r', 'Working again'));
  await expect(rows).toHaveText([/Working again/]);
  expect(errors).toEqual([]);
});

test('frames that cannot be read are listed as such and stop nothing', async ({
  staged: { panel, rows, frameRows, send, showTab },
}) => {
  send(
    '{"cut',
    Buffer.from([1, 2, 3]),
    '{"type":"novel"}',
    `${'['.repeat(50_000)}${']'.repeat(50_000)}`,
    event('chat', { runId: 7 }),
    run('r', 'Still working'),
  );
  await expect(rows).toHaveText([/Still working/]);
  await showTab('Frames');
  await panel.getByLabel('Frames of').selectOption('all');
  await expect(frameRows.filter({ hasText: /frame/ })).toHaveText([/malformed/, /binary/, /unknown/, /nested too deeply/]);
});

test('what the page’s buffer evicts is counted, and the gateway is still known', async ({ standIn, page, inspect }) => {
  const { send } = await standIn.connection(() => page.goto(standIn.origin));
  await page.waitForFunction(() => window.__richOutput);
  send(Array(12).fill(stored({ role: 'custom', content: 'x'.repeat(1_000_000) })), run('r', 'Last'));
  await page.waitForFunction(() => window.received.at(-1).includes('"final"'));
  const { panel, rows } = await inspect();
  await expect(rows).toHaveText([/Last/]);
  await expect(panel.getByText(/\d+ events evicted from a full buffer/)).toBeVisible();
  await expect(panel.locator('.connection')).toHaveText('OpenClaw 2026.9.6 · connected');
});

test('markup that is not known is said to be so, and the rest goes on', async ({ staged: { panel, rejected, send }, page }) => {
  await page.evaluate(() =>
    document.querySelector('openclaw-app').append(document.createElement('textarea'), 'A redesigned transcript'),
  );
  send(run('r', 'MEDIA:../a.png'));
  await expect(panel.locator('.notice')).toContainText('markup is not recognised');
  await expect(rejected).toContainText('Path contains');
});

test('a panel that outlives its extension says what to do', async ({ standIn, context, page, inspect }) => {
  // An orphaned panel's runtime throws. Chromium closes such a panel, so that is arranged here.
  await context.addInitScript(() => {
    if (!location.pathname.endsWith('/panel.html')) return;
    chrome.runtime.connect = () => {
      throw new Error('Extension context invalidated.');
    };
  });
  await standIn.connection(() => page.goto(standIn.origin));
  await expect((await inspect()).panel.locator('.empty-state')).toContainText('Close and reopen DevTools');
});

test('a recorder that cannot be injected is reported as that', async ({ standIn, own }, info) => {
  const extension = info.outputPath('extension');
  fs.cpSync(buildOf('chrome'), extension, { recursive: true, filter: (file) => !file.endsWith('recorder.js') });
  const chrome = await own(launchBrowser({ extension }));
  const [page] = chrome.context.pages();
  await standIn.connection(() => page.goto(standIn.origin));
  const panel = await openPanel(page);
  await expect(panel.locator('.empty-state')).toContainText(/recorder could not be added.*recorder\.js/);
});
