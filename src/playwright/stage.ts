import type { Page } from '@playwright/test';
import type { Chromium } from './chromium.ts';
import { launchSandboxed, portsOnly } from './chromium.ts';
import type { Progress } from './gateway/find-openclaw.ts';
import type { Gateway, GatewayOptions } from './gateway/gateway.ts';
import { startGateway } from './gateway/gateway.ts';
import { freePortPair } from './gateway/loopback.ts';
import type { OpenStage } from './open-stage.ts';
import { newChatUrl, openStage } from './open-stage.ts';
import { fitConversation } from './screenshot.ts';
import { withhold } from './withhold.ts';

export interface BrowserOptions {
  headed?: boolean;
  /** The browser has the extension. */
  withPanel?: boolean;
}

export interface StageOptions extends GatewayOptions, BrowserOptions {
  /** The browser reaches nothing but the gateway. */
  offline?: boolean;
  theme?: 'dark' | 'light';
  /** Of the conversation, in pixels. */
  width?: number;
  /** All embeds are the user's own, so they share the page's process. Starting one for each would double the time to draw it. */
  sharesProcess?: boolean;
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Owns the browser and the gateway of one command. */
export class Stage {
  #gateway?: Gateway;
  #chrome?: Chromium;
  readonly #parts: { stop(): Promise<void> }[] = [];
  #closing?: Promise<unknown>;
  /** The command is ending, so what fails from now on is no news. */
  isEnding = false;
  readonly progress: Progress;

  constructor(progress: Progress) {
    this.progress = progress;
  }

  /** Starts a throwaway gateway and a browser side by side, and opens a new chat. */
  async open({ offline, headed, withPanel, theme, width, sharesProcess, ...options }: StageOptions): Promise<OpenStage> {
    const port = await freePortPair();
    // If one fails, the other still has to be known to `stop`.
    const starting = [
      startGateway({ ...options, port }, this.progress).then((started) => (this.#gateway = started)),
      this.openPage({ headed, withPanel }, [
        ...(offline ? [portsOnly(port, port + 1)] : []),
        ...(sharesProcess ? ['--disable-site-isolation-trials'] : []),
      ]),
    ] as const;
    await Promise.allSettled(starting);
    const [gateway, page] = await Promise.all(starting);
    if (theme) await page.emulateMedia({ colorScheme: theme });
    // A scripted model cannot fix a widget, so waking it would only add a turn.
    await withhold(page, /wake/);
    const stage = await openStage(page, gateway, await newChatUrl(gateway));
    if (width) await fitConversation(page, width);
    return stage;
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

  /** Has something else stopped with the stage. */
  own<Part extends { stop(): Promise<void> }>(part: Part): Part {
    this.#parts.push(part);
    return part;
  }

  /** Stops all that it has started. It can then be opened again. */
  async close(): Promise<void> {
    const closing = [this.#chrome?.close(), this.#gateway?.stop(), ...this.#parts.splice(0).map((part) => part.stop())];
    this.#chrome = this.#gateway = undefined;
    this.#closing = Promise.allSettled([this.#closing, ...closing]);
    await this.#closing;
  }

  async stop(): Promise<void> {
    this.isEnding = true;
    await this.close();
  }
}
