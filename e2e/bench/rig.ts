import { setTimeout as pause } from 'node:timers/promises';
import { openPanel } from '../../src/playwright/devtools.ts';
import { launchBrowser } from '../support/browser.ts';
import { panelParts } from '../support/panel.ts';
import { startStandIn } from '../support/stand-in.ts';

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => percentile(values, 0.5);
export const megabytes = (bytes) => bytes / 2 ** 20;

/** One line of the report. A figure with no `most` or `least` is there for comparison. */
export const figure = (what, value, unit, { most, least } = {}) => ({ what, value, unit, most, least });

/** Heap after a collection, main-thread time and the longest task, for a page or for the panel's own process. */
async function meter(context, target) {
  const session = await context.newCDPSession(target);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await target.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
    }).observe({ type: 'longtask' });
  });
  return {
    async heap() {
      await session.send('HeapProfiler.collectGarbage');
      return (await session.send('Runtime.getHeapUsage')).usedSize;
    },
    busy: async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000,
    /** 0 when no task took 50 ms. */
    longestTask: () => target.evaluate(() => window.longestTask),
  };
}

/** Runs `measure` on a connected stand-in page: without the extension, with it, or with its panel open too. */
export async function withRig(level, measure) {
  const standIn = await startStandIn();
  const chrome = await launchBrowser(level === 'bare' ? { extension: null } : {});
  try {
    const [page] = chrome.context.pages();
    const { send, socket } = await standIn.connection(() => page.goto(standIn.origin));
    if (level !== 'bare') await page.waitForFunction(() => window.__richOutput);
    await page.evaluate(() => {
      window.count = 0;
      socket.onmessage = () => window.count++;
    });
    const withPanel = async () => {
      const parts = panelParts(await openPanel(page));
      await parts.panel.locator('.connection', { hasText: '· connected' }).waitFor();
      return { ...parts, panelMeter: await meter(chrome.context, parts.panel) };
    };
    for (let index = 0; index < 500; index++) standIn.documents.set(`cv_${index}`, '<p>A document</p>');
    const parts = level === 'panel' ? await withPanel() : {};
    // DevTools goes on loading itself for some seconds, which is no cost of ours.
    await pause(level === 'panel' ? 5000 : 1000);

    let sent = 0;
    /** Sends frames, and waits until the page has them. */
    const deliver = async (frames) => {
      send(frames);
      sent += frames.length;
      await page.waitForFunction((total) => window.count >= total, sent, { polling: 5 });
    };
    return await measure({
      page,
      send,
      socket,
      deliver,
      openPanel: withPanel,
      pageMeter: await meter(chrome.context, page),
      ...parts,
    });
  } finally {
    await chrome.close();
    await standIn.stop();
  }
}

/** Calls `tick` `times` times at a steady rate. */
export async function paced(times, everyMs, tick) {
  const start = performance.now();
  for (let index = 0; index < times; index++) {
    tick(index);
    await pause(Math.max(0, start + (index + 1) * everyMs - performance.now()));
  }
}

const PARAGRAPH =
  '## Step\n\nRun `npm test` and read the **summary** that it prints at the end.\n\n```js\nconst total = rows[0].value;\n```\n\n';
export const replyOf = (length) => PARAGRAPH.repeat(Math.ceil(length / PARAGRAPH.length)).slice(0, length);
