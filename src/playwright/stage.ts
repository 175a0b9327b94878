import type { Page } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import { chatIn } from './chat.ts';
import type { Chromium } from './chromium.ts';
import { launchSandboxed, portsOnly } from './chromium.ts';
import { awaitChat } from './composer.ts';
import type { Contents } from './gateway/contents.ts';
import { writeContents } from './gateway/contents.ts';
import type { Progress } from './gateway/find-openclaw.ts';
import type { Gateway, GatewayOptions } from './gateway/gateway.ts';
import { startGateway } from './gateway/gateway.ts';
import { freePortPair } from './gateway/loopback.ts';
import type { Reply } from './gateway/script.ts';
import { telegramIn } from './telegram.ts';
import { logOf, type PageLog } from './watch.ts';

/** One turn to play, with the files and documents that it needs. */
export interface Scene extends Contents {
  prompt?: string;
  replies: Reply[];
  onTelegram?: boolean;
}

export interface BrowserOptions {
  headed?: boolean;
  /** The browser has the extension. */
  withPanel?: boolean;
}

export interface StageOptions extends GatewayOptions, BrowserOptions {
  /** The browser reaches nothing but the gateway. */
  offline?: boolean;
}

/** A gateway's Control UI, ready for turns. */
export interface OpenStage {
  gateway: Gateway;
  page: Page;
  log: PageLog;
  play(scene: Scene): Promise<ReportedTurn>;
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Owns the browser and the gateway of one command. */
export class Stage {
  #gateway?: Gateway;
  #chrome?: Chromium;
  readonly progress: Progress;

  constructor(progress: Progress) {
    this.progress = progress;
  }

  /** Starts a throwaway gateway and a browser side by side, and opens a new chat. */
  async open({ offline, headed, withPanel, ...options }: StageOptions): Promise<OpenStage> {
    const port = await freePortPair();
    // If one fails, the other still has to be known to `stop`.
    const starting = [
      startGateway({ ...options, port }, this.progress).then((started) => (this.#gateway = started)),
      this.openPage({ headed, withPanel }, offline ? [portsOnly(port, port + 1)] : []),
    ] as const;
    await Promise.allSettled(starting);
    const [gateway, page] = await Promise.all(starting);
    const { botApi, model } = gateway;
    const log = await logOf(page);
    await page.goto(await (botApi ? gateway.mainChat() : gateway.newChat()));
    await awaitChat(page, gateway.password);
    const chat = chatIn(page, log, model.script);
    let played = 0;
    async function play({ replies, onTelegram, prompt = `Turn ${++played}.`, ...contents }: Scene): Promise<ReportedTurn> {
      writeContents(gateway, contents);
      if (!onTelegram || !botApi) return chat.send(prompt, { replies });
      return (await telegramIn(log, botApi, model.script).send(prompt, { replies })).turn;
    }
    return { gateway, page, log, play };
  }

  async openPage({ headed = false, withPanel = false }: BrowserOptions, args: string[] = []): Promise<Page> {
    // The first argument hides the bar that warns of Playwright's flags.
    const options = { headless: !headed, args: ['--test-type', '--deny-permission-prompts', ...args] };
    this.#chrome = await launchSandboxed(
      { ...options, dock: headed ? 'bottom' : 'undocked', ...(!withPanel && { extension: null }) },
      this.progress,
    );
    const { context } = this.#chrome;
    if (headed) {
      // Playwright would otherwise dismiss the user's dialogs, and put exports in a folder that it deletes.
      context.on('dialog', () => {});
      await (await context.browser()?.newBrowserCDPSession())?.send('Browser.setDownloadBehavior', { behavior: 'default' });
    }
    return context.pages()[0] ?? (await context.newPage());
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#chrome?.close(), this.#gateway?.stop()]);
  }
}
