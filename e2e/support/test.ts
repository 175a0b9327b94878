import fs from 'node:fs';
import path from 'node:path';
import { samples } from '../../src/playwright/demo/samples.ts';
import { openPanel } from '../../src/playwright/devtools.ts';
import { test as published } from '../../src/playwright/index.ts';
import { expect } from '../../src/playwright/matchers.ts';
import { until } from '../../src/playwright/wait.ts';
import { panelParts } from './panel.ts';
import { startStandIn } from './stand-in.ts';

export { expect } from '../../src/playwright/index.ts';

/** What most tests share, so that one gateway serves them. */
export const OPENCLAW = { ...samples(), release: '2026.9.6', config: { tools: { fs: { workspaceOnly: true } } } };

/** The default file policy, with a real plugin, whose tool is `give`, and a real MCP server, whose tool is `viz__chart`. */
export const WITH_TOOLS = {
  ...OPENCLAW,
  config: {
    agents: { defaults: { mediaModels: { image: { primary: 'painter/brush' } } } },
    tts: {
      provider: 'tts-local-cli',
      providers: {
        'tts-local-cli': { command: 'cp', args: [`${import.meta.dirname}/speech.wav`, '{{OutputPath}}'], outputFormat: 'wav' },
      },
    },
    plugins: {
      allow: ['probe', 'tts-local-cli'],
      load: { paths: [`${import.meta.dirname}/plugin`] },
      entries: { probe: { enabled: true } },
    },
    tools: { alsoAllow: ['give'] },
    mcp: {
      apps: { enabled: true },
      servers: { viz: { command: process.execPath, args: [`${import.meta.dirname}/mcp-server.js`] } },
    },
  },
};

/** The published fixtures, and what only our own tests need. */
export const test = published.extend({
  openclaw: [OPENCLAW, { option: true }],
  withPanel: [true, { option: true }],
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
  /** Opens the real DevTools window on a page, at any time. A failed test leaves a screenshot of it. */
  inspect: async ({ page: first }, use, info) => {
    let last;
    await use(async (page = first) => {
      last = panelParts(await openPanel(page));
      return last;
    });
    if (info.status !== info.expectedStatus)
      await last?.devtools.screenshot({ path: info.outputPath('devtools.png') }).catch(() => {});
  },
  /** A chat on the real gateway, and the parts of the panel. */
  live: async ({ chat, inspect }, use) => use({ ...(await inspect()), chat, ask: asker(chat) }),
  standIn: async ({ own }, use) => use(await own(startStandIn())),
  /** The panel on a connected stand-in page, with `send` to play the gateway. */
  staged: async ({ standIn, page, inspect }, use) => {
    const connection = await standIn.connection(() => page.goto(standIn.origin));
    const parts = await inspect();
    await expect(parts.panel.getByText('No replies yet')).toBeVisible();
    await use({ ...parts, ...connection });
  },
});

let questions = 0;

/** Gives a function that has the scripted model give some replies, and resolves to the turn. */
export const asker =
  (chat) =>
  (...replies) =>
    chat.send(`Question ${++questions}.`, { replies });

/** Saves through the panel's export dialog, and gives the file's path. */
export async function exported({ devtools, button }, choice, folder) {
  fs.mkdirSync(folder, { recursive: true });
  const session = await devtools.context().browser().newBrowserCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  await button('Export').click();
  await (typeof choice === 'function' ? choice() : button(choice).click());
  return path.join(folder, await until('the download', () => fs.readdirSync(folder).find((name) => name.endsWith('.json'))));
}

/** A choice in the export dialog that includes chat text. */
export const withProse =
  ({ panel, button }, name) =>
  async () => {
    await panel.getByLabel('Leave the prose out').uncheck();
    await button(name).click();
  };
