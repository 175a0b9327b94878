import path from 'node:path';
import type { Frame, Page } from '@playwright/test';
import type { Report } from '../../files/write/report.ts';
import { openPanel } from '../devtools.ts';
import { ensureChromium } from '../find-chromium.ts';
import { writeContents } from '../gateway/contents.ts';
import { cacheFolder } from '../paths.ts';
import type { BrowserOptions } from '../stage.ts';
import { hasDisplay, type Stage } from '../stage.ts';
import { judgeLatest, visit } from '../visit.ts';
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

function browserFor({ progress }: Stage): BrowserOptions {
  ensureChromium(progress);
  progress(`Opening Chromium${hasDisplay() ? '' : ' headless, since there is no display'}…`);
  return { headed: hasDisplay(), withPanel: true };
}

async function stayOpen(page: Page, { progress }: Stage): Promise<Shown> {
  progress('Press Ctrl-C to stop.');
  await page.context().waitForEvent('close', { timeout: 0 });
  return {};
}

/** A browser with the panel open on a Control UI. With a display, it stays until it is closed. */
export async function showGateway(stage: Stage, address: string, last: number): Promise<Shown> {
  const page = await stage.openPage(browserFor(stage));
  if (hasDisplay()) {
    await page.goto(address);
    await openPanel(page);
    return stayOpen(page, stage);
  }
  const watched = await visit(page, address, last);
  const panel = await openPanel(page);
  return { report: await judgeLatest(page, watched, last), screenshot: await saveScreenshot(panel, false) };
}

/** The same on a tour of a gateway of its own. */
export async function showTour(stage: Stage): Promise<Shown> {
  const { gateway, page, log, play } = await stage.open({ ...browserFor(stage), telegram: true, offline: true });
  writeContents(gateway, samples());
  const panel = await openPanel(page);
  await playTour(play, stage.progress);
  if (!hasDisplay()) return { report: await log.report(), screenshot: await saveScreenshot(panel, true) };
  stage.progress(`\n${HINT}`);
  return stayOpen(page, stage);
}
