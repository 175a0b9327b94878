import path from 'node:path';
import type { Frame, Page } from '@playwright/test';
import { reportText } from '../../files/write/report-text.ts';
import type { Paint } from '../../files/write/terminal.ts';
import { escaped } from '../../general/inert.ts';
import { chatIn } from '../chat.ts';
import { type Chromium, type ChromiumOptions, launchChromium, loopbackOnly } from '../chromium.ts';
import { openPanel } from '../devtools.ts';
import { ensureChromium } from '../find-chromium.ts';
import { writeContents } from '../gateway/contents.ts';
import { type Gateway, startGateway } from '../gateway/gateway.ts';
import { cacheFolder } from '../paths.ts';
import { until } from '../wait.ts';
import { logOf } from '../watch.ts';
import { samples } from './samples.ts';
import { playTour, previewPainted } from './tour.ts';

const HINT =
  'Try your own: send “say MEDIA:out/chart.png”. Samples: out/chart.png, out/note.wav, out/report.csv; refs cv_status and cv_report.';
const HISTORY_WAIT = 15_000;

/** The demo can show a real gateway's embeds, so it asks for the process sandbox, which Playwright turns off by default. */
async function openChromium(headless: boolean, isTour: boolean): Promise<Chromium> {
  const options: ChromiumOptions = {
    headless,
    dock: headless ? 'undocked' : 'bottom',
    // The first hides the bar that warns of Playwright's flags.
    args: ['--test-type', '--deny-permission-prompts', ...(isTour ? [loopbackOnly()] : [])],
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  try {
    return await launchChromium({ ...options, chromiumSandbox: true });
  } catch (error) {
    if (!/sandbox(?:ing)? failed|no usable sandbox|without --no-sandbox/i.test(String(error))) throw error;
    console.log('Chromium’s process sandbox cannot start here, as is usual for root and in containers. Going on without it.');
    return launchChromium(options);
  }
}

async function printFindings(page: Page, paint: Paint): Promise<void> {
  const watched = await logOf(page);
  const { log } = watched;
  await until('history', () => log.turns(Date.now()).length, HISTORY_WAIT).catch(() => {});
  console.log(`\n${reportText(await watched.report(), paint)}`);
  if (log.gateway.connected) return;
  console.log(
    log.gateway.refusal
      ? `The gateway turned the page away: ${escaped(log.gateway.refusal)}`
      : 'The page did not connect to a gateway.',
  );
}

async function saveScreenshot(panel: Frame, isTour: boolean): Promise<void> {
  const file = path.join(cacheFolder(), 'panel.png');
  await panel.page().setViewportSize({ width: 1400, height: 600 });
  if (isTour) await previewPainted(panel);
  await panel.page().screenshot({ path: file });
  console.log(`Screenshot: ${file}`);
}

/** A browser with the panel open: on the Control UI at `address`, or on a tour of a gateway of its own. */
export class Demo {
  #gateway?: Gateway;
  #chrome?: Chromium;

  /** Resolves when the user closes the browser, or, with no display, once the findings are printed. */
  async run(address: string | undefined, paint: Paint): Promise<void> {
    const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
    if (!address) {
      this.#gateway = await startGateway();
      writeContents(this.#gateway, samples());
      console.log(`Started openclaw@${this.#gateway.release} on loopback, with a scripted model.`);
    }
    ensureChromium(console.log);
    console.log(`Opening Chromium${headless ? ' headless, since there is no display' : ''}…`);
    this.#chrome = await openChromium(headless, !address);
    const { context } = this.#chrome;
    const closed = new Promise((resolve) => context.on('close', resolve));
    // Playwright would otherwise dismiss the user's dialogs, and put exports in a folder that it deletes.
    context.on('dialog', () => {});
    await (await context.browser()?.newBrowserCDPSession())?.send('Browser.setDownloadBehavior', { behavior: 'default' });

    const page = context.pages()[0] ?? (await context.newPage());
    // With a display and no tour, nothing is printed, so nothing needs watching.
    const watcher = headless || !address ? await logOf(page) : undefined;
    await page.goto((await this.#gateway?.newChat(undefined, 'tour')) ?? String(address));
    const panel = await openPanel(page);
    if (this.#gateway && watcher) await playTour(chatIn(page, watcher, this.#gateway.model.script));
    if (headless) {
      await printFindings(page, paint);
      return saveScreenshot(panel, !address);
    }
    console.log(`${address ? '' : `\n${HINT}\n`}Press Ctrl-C to stop.`);
    await closed;
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#chrome?.close(), this.#gateway?.stop()]);
  }
}
