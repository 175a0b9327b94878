import fs from 'node:fs';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { sendMessage } from '../../src/playwright/composer.ts';
import { until } from '../../src/playwright/wait.ts';
import { launchBrowser } from './browser.ts';
import { panelParts } from './panel.ts';
import { startSampleGateway } from './sample-gateway.ts';
import { startStandIn } from './stand-in.ts';

export { expect };

let questions = 0;

export const test = base.extend({
  /** The real gateway, shared by all tests. */
  gateway: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const gateway = await startSampleGateway({ config: { tools: { fs: { workspaceOnly: true } } } });
      await use(gateway);
      await gateway.stop();
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  /** Registers something with a `stop` or `close` to be ended after the test, and returns it. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  own: async ({}, use) => {
    const owned = [];
    await use(async (pending) => {
      owned.push(await pending);
      return owned.at(-1);
    });
    for (const thing of owned.reverse()) await (thing.stop ?? thing.close)();
  },
  chrome: async ({ own }, use) => use(await own(launchBrowser())),
  tab: async ({ chrome }, use) => use(chrome.context.pages()[0]),
  /** Opens the real DevTools window on a page. A failed test leaves a screenshot of it. */
  inspect: async ({ chrome, tab }, use, info) => {
    let last;
    await use(async (page = tab) => {
      last = panelParts(await chrome.openPanel(page));
      return last;
    });
    if (info.status !== info.expectedStatus)
      await last?.devtools.screenshot({ path: info.outputPath('devtools.png') }).catch(() => {});
  },
  standIn: async ({ own }, use) => use(await own(startStandIn())),
  /** The panel on a connected stand-in page, with `send` to play the gateway. */
  staged: async ({ standIn, tab, inspect }, use) => {
    const connection = await standIn.connection(() => tab.goto(standIn.origin));
    const parts = await inspect();
    await expect(parts.panel.getByText('No replies yet')).toBeVisible();
    await use({ ...parts, ...connection });
  },
});

/** Has the scripted model give these replies, one for each call. */
export async function ask(gateway, page, ...replies) {
  const question = `Question ${++questions}.`;
  gateway.model.script.set(question, replies);
  await sendMessage(page, question);
}

/** Saves through the panel's export dialog, and gives the file's path. */
export async function exported(chrome, { button }, choice, folder) {
  fs.mkdirSync(folder, { recursive: true });
  const session = await chrome.context.browser().newBrowserCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  await button('Export').click();
  await (typeof choice === 'function' ? choice() : button(choice).click());
  return path.join(folder, await until('the download', () => fs.readdirSync(folder).find((name) => name.endsWith('.json'))));
}
