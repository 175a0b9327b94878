import path from 'node:path';
import type { Frame } from '@playwright/test';
import { type Chromium, type ChromiumOptions, launchChromium, loopbackOnly } from '../chromium.ts';
import { ensureChromium } from '../find-chromium.ts';
import { writeContents } from '../gateway/contents.ts';
import { type Gateway, startGateway } from '../gateway/gateway.ts';
import { cacheFolder } from '../paths.ts';
import { samples } from './samples.ts';
import { playTour, previewPainted, turnRows } from './tour.ts';

const [address] = process.argv.slice(2);
const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
let gateway: Gateway | undefined;
let chrome: Chromium | undefined;
let ending: Promise<void> | undefined;

function end(code: number) {
  ending ??= Promise.allSettled([chrome?.close(), gateway?.stop()]).then(() => process.exit(code));
  return ending;
}
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => end(130));

/** The demo can show a real gateway's embeds, so it asks for the process sandbox, which Playwright turns off by default. */
async function openChromium() {
  const options: ChromiumOptions = {
    headless,
    dock: headless ? 'undocked' : 'bottom',

    // The first hides the bar that warns of Playwright's flags.
    args: ['--test-type', '--deny-permission-prompts', ...(address ? [] : [loopbackOnly()])],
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

async function printFindings(panel: Frame) {
  const rows = turnRows(panel);
  const directives = panel.getByRole('region', { name: 'Directives' });
  const findings = panel.locator('.finding');
  if (!(await rows.count())) console.log(`\n${(await panel.locator('.empty-state').innerText()).replace(/\n+/g, ' · ')}`);
  for (const row of await rows.all()) {
    await row.click();
    console.log(`\n${await row.locator('.clip').innerText()}`);
    for (const item of await directives.locator('.item-head').all())
      console.log(`  ${(await item.locator('.fate').innerText()).padEnd(10)}${await item.locator('.value').innerText()}`);
    for (const finding of await findings.all())
      console.log(`  ! ${await finding.getAttribute('data-code')}: ${await finding.locator('strong').innerText()}`);
  }
}

try {
  if (address && !/^https?:\/\//.test(address))
    throw new Error(`“${address}” is not an http(s) URL. Usage: npm start -- http://127.0.0.1:18789`);
  ensureChromium(console.log);
  if (!address) {
    console.log('Starting OpenClaw on loopback, with a scripted model…');
    gateway = await startGateway();
    writeContents(gateway, samples());
  }
  console.log(`Opening Chromium${headless ? ' headless, since there is no display' : ''}…`);
  chrome = await openChromium();
  chrome.context.on('close', () => end(0));
  // Playwright would otherwise dismiss the user's dialogs, and put exports in a folder that it deletes.
  chrome.context.on('dialog', () => {});
  await (await chrome.context.browser()?.newBrowserCDPSession())?.send('Browser.setDownloadBehavior', { behavior: 'default' });
  const page = chrome.context.pages()[0] ?? (await chrome.context.newPage());
  await page.goto((await gateway?.newChat(gateway.origin, 'tour')) ?? String(address));
  const panel = await chrome.openPanel(page);
  if (gateway) await playTour(gateway, page, panel);

  if (headless) {
    if (address)
      await turnRows(panel)
        .first()
        .waitFor({ timeout: 15_000 })
        .catch(() => {});
    await panel.page().setViewportSize({ width: 1400, height: 600 });
    await printFindings(panel);
    if (gateway) await previewPainted(panel);
    const screenshot = path.join(cacheFolder(), 'panel.png');
    await panel.page().screenshot({ path: screenshot });
    console.log(`\nScreenshot: ${screenshot}`);
    await end(0);
  }
  if (gateway)
    console.log(
      '\nTry your own: send “say MEDIA:out/chart.png”. Samples: out/chart.png, out/note.wav, out/report.csv; refs cv_status and cv_report.',
    );
  console.log('Press Ctrl-C to stop.');
} catch (error) {
  if (!ending) console.error(error instanceof Error ? error.message : error);
  await end(1);
}
