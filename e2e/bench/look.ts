import fs from 'node:fs';
import path from 'node:path';
import { buildOf } from '../../src/playwright/paths.ts';
import { HEALTHY, LARGE } from '../looks/healthy.ts';
import { launchBrowser } from '../support/browser.ts';
import { figure, median } from './rig.ts';

/** Runs in the embed. The look works in a timer's callback, so that callback's time is its cost. */
function timeTimers() {
  const native = setTimeout;
  window.costs = [];
  window.setTimeout = (work, delay) =>
    native(() => {
      const start = performance.now();
      work();
      window.costs.push(performance.now() - start);
    }, delay);
}

/** The time of one look, beside that of the browser's own layout of the same document. */
export async function look() {
  const chrome = await launchBrowser({ extension: null });
  try {
    const [page] = chrome.context.pages();
    const figures = [];
    for (const [name, html] of [
      ['a small widget', HEALTHY['table that scrolls sideways']],
      ['50,000 elements', LARGE],
    ]) {
      await page.route('**', (route) =>
        route.fulfill({
          contentType: 'text/html',
          body: route.request().url().includes('canvas')
            ? html
            : '<iframe src="/__openclaw__/canvas/a" width="650" height="420">',
        }),
      );
      const [looks, layouts] = [[], []];
      for (let run = 0; run < 5; run++) {
        await page.goto('http://127.0.0.1/');
        const [, frame] = page.frames();
        layouts.push(
          await frame.evaluate(() => {
            const start = performance.now();
            document.body.style.fontSize = '15px';
            return document.body.offsetHeight && performance.now() - start;
          }),
        );
        await frame.evaluate(timeTimers);
        await frame.evaluate(fs.readFileSync(path.join(buildOf('chrome'), 'look.js'), 'utf8'));
        looks.push(await (await frame.waitForFunction(() => window.costs[0])).jsonValue());
      }
      figures.push(
        figure(`One look at ${name}`, median(looks), 'ms', { most: 50 }),
        figure(`The browser’s layout of ${name}`, median(layouts), 'ms'),
      );
    }
    return figures;
  } finally {
    await chrome.close();
  }
}
