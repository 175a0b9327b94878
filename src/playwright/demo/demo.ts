import path from 'node:path';
import type { Frame, Page } from '@playwright/test';
import type { Report } from '../../files/write/report.ts';
import { chatIn } from '../chat.ts';
import { type Chromium, launchSandboxed, loopbackOnly } from '../chromium.ts';
import { openPanel } from '../devtools.ts';
import { ensureChromium } from '../find-chromium.ts';
import { writeContents } from '../gateway/contents.ts';
import type { Progress } from '../gateway/find-openclaw.ts';
import { type Gateway, startGateway } from '../gateway/gateway.ts';
import { cacheFolder } from '../paths.ts';
import { telegramIn } from '../telegram.ts';
import { judgeLatest, visit } from '../visit.ts';
import { logOf } from '../watch.ts';
import { samples } from './samples.ts';
import { playTour, previewPainted } from './tour.ts';

const HINT =
  'Try your own: send “say MEDIA:out/chart.png”. Samples: out/chart.png, out/note.wav, out/report.csv; refs cv_status and cv_report.';

export interface Shown {
  /** With no display: what the panel found, and where its picture is. */
  report?: Report;
  screenshot?: string;
}

async function saveScreenshot(panel: Frame, isTour: boolean): Promise<string> {
  const file = path.join(cacheFolder(), 'panel.png');
  await panel.page().setViewportSize({ width: 1400, height: 600 });
  if (isTour) await previewPainted(panel);
  await panel.page().screenshot({ path: file });
  return file;
}

/** A browser with the panel open: on a Control UI, or on a tour of a gateway of its own. With a display, it stays until it is closed. */
export class Demo {
  readonly #headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  readonly #progress: Progress;
  #gateway?: Gateway;
  #chrome?: Chromium;

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  async open(address: string, last: number): Promise<Shown> {
    const page = await this.#openPage([]);
    if (!this.#headless) {
      await page.goto(address);
      await openPanel(page);
      return this.#stayOpen(page);
    }
    const watched = await visit(page, address, last);
    const panel = await openPanel(page);
    return { report: await judgeLatest(page, watched, last), screenshot: await saveScreenshot(panel, false) };
  }

  async tour(): Promise<Shown> {
    const gateway = await startGateway({ telegram: true }, this.#progress);
    this.#gateway = gateway;
    const { botApi, model, release } = gateway;
    writeContents(gateway, samples());
    this.#progress(`Started openclaw@${release} on loopback, with a scripted model.`);
    const page = await this.#openPage([loopbackOnly()]);
    const watched = await logOf(page);
    await page.goto(await gateway.mainChat());
    const panel = await openPanel(page);
    if (botApi) await playTour(chatIn(page, watched, model.script), telegramIn(watched, botApi, model.script), this.#progress);
    if (this.#headless) return { report: await watched.report(), screenshot: await saveScreenshot(panel, true) };
    this.#progress(`\n${HINT}`);
    return this.#stayOpen(page);
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#chrome?.close(), this.#gateway?.stop()]);
  }

  async #openPage(args: string[]): Promise<Page> {
    const headless = this.#headless;
    ensureChromium(this.#progress);
    this.#progress(`Opening Chromium${headless ? ' headless, since there is no display' : ''}…`);
    // The first argument hides the bar that warns of Playwright's flags.
    const options = { headless, args: ['--test-type', '--deny-permission-prompts', ...args] };
    this.#chrome = await launchSandboxed({ ...options, dock: headless ? 'undocked' : 'bottom' }, this.#progress);
    const { context } = this.#chrome;
    // Playwright would otherwise dismiss the user's dialogs, and put exports in a folder that it deletes.
    context.on('dialog', () => {});
    await (await context.browser()?.newBrowserCDPSession())?.send('Browser.setDownloadBehavior', { behavior: 'default' });
    return context.pages()[0] ?? (await context.newPage());
  }

  async #stayOpen(page: Page): Promise<Shown> {
    this.#progress('Press Ctrl-C to stop.');
    await page.context().waitForEvent('close', { timeout: 0 });
    return {};
  }
}
