import type { Page } from '@playwright/test';
import { test as base, type Frame, type TestInfo } from '@playwright/test';
import type { TestChannel } from '../openclaw/test-channels.ts';
import { TEST_CHANNELS } from '../openclaw/test-channels.ts';
import { attachFindings, attachWarnings, hasFailed } from './attachments.ts';
import type { ChannelReader } from './channels/reader.ts';
import { channelReader } from './channels/reader.ts';
import { type Chat, chatIn } from './chat.ts';
import { launchChromium } from './chromium.ts';
import { openPanel } from './devtools.ts';
import { EMBED_ENGINE, embedEngineSource } from './embeds.ts';
import { findChromium, hasHeadlessShell } from './find-chromium.ts';
import { type Contents, writeContents } from './gateway/contents.ts';
import type { Gateway, GatewayOptions } from './gateway/gateway.ts';
import { WorkerGateway } from './gateway/worker-gateway.ts';
import { newChatUrl, openStage } from './open-stage.ts';
import { openOwnChat } from './own-gateway.ts';
import { type AsStep, offTheClock } from './steps.ts';
import { logOf } from './watch.ts';

export interface OpenClawOptions extends GatewayOptions, Contents {
  /** The Control UI of a gateway that is already running, with its own model. It may end in `#token=…`. */
  url?: string;
  /** The password for `url`. */
  password?: string;
}

export interface Fixtures {
  openclaw: OpenClawOptions;
  /** Whether `page` is in a Chromium with the extension. Default: only if the test itself asks for `panel`. */
  withPanel: boolean | undefined;
  /** Whether `chat` asks the gateway about what is unexplained. Default: true. */
  askGateway: boolean;
  /** The worker's gateway, with this test's files and documents. */
  gateway: Gateway;
  /** The address at which `chat` opens. Override it to go through a proxy. */
  chatUrl: string;
  chat: Chat;
  /** A Telegram user, who writes to the gateway through a stand-in for the Bot API. `page` shows the main session. */
  telegram: ChannelReader;
  /** The same for Discord, whose plugin and stand-in are installed on first use. */
  discord: ChannelReader;
  /** The Rich Output panel, in a real DevTools window on `page`. */
  panel: Frame;
}

interface Internal {
  startedGateway: Gateway | undefined;
}

/** Installing and starting OpenClaw, and loading its page, do not count against a test's own time. */
const SET_UP = { timeout: 900_000 };

const asksFor = (fixture: string, { fn }: TestInfo) => /\{[^}]*\}/.exec(String(fn))?.[0].split(/\W+/).includes(fixture) === true;

const asStep: AsStep = (title, body, allowance = 0) =>
  base.step(title, () => offTheClock(base.info(), allowance, body), { box: true });

async function readerOn(name: TestChannel, page: Page, { standIns, model }: Gateway): Promise<ChannelReader> {
  const standIn = standIns.find(({ channel }) => channel === name);
  if (!standIn) throw new Error(`A hook or a fixture asks for \`${name}\`. Add \`test.use({ openclaw: { ${name}: true } })\`.`);
  return channelReader(await logOf(page), standIn, model.script, asStep);
}

const withGateway = base.extend<
  Pick<Fixtures, 'openclaw' | 'gateway' | 'chatUrl'> & Internal,
  { workerGateway: WorkerGateway; embedEngine: undefined }
>({
  openclaw: [{}, { option: true }],
  // It has to be there before any page is.
  embedEngine: [
    async ({ playwright }, use) => {
      await playwright.selectors.register(EMBED_ENGINE, embedEngineSource());
      await use(undefined);
    },
    { scope: 'worker', auto: true, box: true },
  ],
  workerGateway: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const gateway = new WorkerGateway();
      await use(gateway);
      await gateway.stop();
    },
    { scope: 'worker', box: true },
  ],
  startedGateway: [
    async ({ openclaw, workerGateway }, use, info) => {
      const { url, password: _, ...others } = openclaw;
      const stray = Object.keys(others).join(', ');
      if (url && stray)
        throw new Error(`A gateway given by \`url\` is already configured, so \`openclaw\` cannot also have: ${stray}.`);
      const began = new Date().toISOString();
      const shared = url
        ? undefined
        : await workerGateway.with({
            ...Object.fromEntries(TEST_CHANNELS.map((name) => [name, asksFor(name, info)])),
            ...openclaw,
          });
      const gateway = shared && { ...shared, logs: () => shared.logs().filter(({ time }) => time >= began) };
      const remove = gateway && writeContents(gateway, openclaw);
      await use(gateway);
      if (gateway && hasFailed(info)) await attachWarnings(gateway, openclaw, info);
      gateway?.model.script.clear();
      remove?.();
    },
    { ...SET_UP, title: 'gateway' },
  ],
  gateway: async ({ startedGateway }, use) => {
    if (!startedGateway) throw new Error('There is no `gateway` fixture for a gateway given by `url`.');
    await use(startedGateway);
  },
  chatUrl: [
    async ({ startedGateway: gateway, openclaw }, use) => use(gateway ? await newChatUrl(gateway) : String(openclaw.url)),
    SET_UP,
  ],
});

export const test = withGateway.extend<Pick<Fixtures, 'withPanel' | 'askGateway' | 'chat' | TestChannel | 'panel'>>({
  withPanel: [undefined, { option: true }],
  askGateway: [true, { option: true }],
  // Where Playwright's headless shell is not installed, its full Chromium or the system's serves.
  launchOptions: [
    async ({ launchOptions, browserName }, use, { project }) => {
      const channel = launchOptions.channel ?? project.use.channel;
      const lacksBrowser = browserName === 'chromium' && !channel && !launchOptions.executablePath && !hasHeadlessShell();
      await use(lacksBrowser ? { ...launchOptions, executablePath: findChromium() } : launchOptions);
    },
    { scope: 'worker', box: true },
  ],
  // An extension loads only into a browser with a profile of its own.
  context: async ({ context, withPanel, browserName, headless, launchOptions: { args, executablePath } }, use, info) => {
    if (!(withPanel ?? asksFor('panel', info))) return use(context);
    if (browserName !== 'chromium') throw new Error('The `panel` fixture needs Chromium.');
    const chrome = await launchChromium({ headless, args, executablePath });
    await use(chrome.context);
    await chrome.close();
  },
  page: async ({ context }, use) => use(context.pages()[0] ?? (await context.newPage())),
  chat: [
    async ({ page, chatUrl, openclaw, startedGateway, askGateway }, use, info) => {
      const watcher = await logOf(page, { askGateway });
      if (!startedGateway) await openOwnChat(page, chatUrl, openclaw.password);
      await use(
        startedGateway ? (await openStage(page, startedGateway, chatUrl, asStep)).chat : chatIn(page, watcher, undefined, asStep),
      );
      if (hasFailed(info)) await attachFindings(watcher, info);
    },
    SET_UP,
  ],
  telegram: async ({ chat: _opened, page, gateway }, use) => use(await readerOn('telegram', page, gateway)),
  discord: async ({ chat: _opened, page, gateway }, use) => use(await readerOn('discord', page, gateway)),
  panel: [
    async ({ page, withPanel }, use, info) => {
      if (!(withPanel ?? asksFor('panel', info)))
        throw new Error('A hook or a fixture asks for `panel`. Add `test.use({ withPanel: true })`.');
      await use(await openPanel(page));
    },
    SET_UP,
  ],
});
