import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildOf } from '../../src/playwright/paths.ts';
import { MOST_CHARACTERS, MOST_EVENTS } from '../../src/relay/event-buffer.ts';
import { chat, event } from '../../src/testing/frames.ts';
import { figure, median, megabytes, withRig } from './rig.ts';

export function scripts() {
  const read = (file) => fs.readFileSync(path.join(buildOf('chrome'), file));
  const files = JSON.parse(read('manifest.json')).content_scripts.flatMap(({ js }) => js);
  return [
    figure(
      'Scripts on every loopback page, gzipped',
      files.reduce((sum, file) => sum + gzipSync(read(file)).length, 0) / 1000,
      'kB',
      { most: 10 },
    ),
  ];
}

export async function dispatch() {
  // The page's clock is too coarse for one frame, so each sample is a batch.
  const perFrame = ({ page }) =>
    page.evaluate(
      async (data) => {
        const samples = [];
        for (let batch = 0; batch < 100; batch++) {
          const events = Array.from({ length: 200 }, () => new MessageEvent('message', { data }));
          const start = performance.now();
          for (const message of events) window.socket.dispatchEvent(message);
          samples.push(((performance.now() - start) * 1000) / events.length);
          await new Promise((resolve) => setTimeout(resolve, 30));
        }
        return samples;
      },
      JSON.stringify(chat('r', 'delta', 'A sentence of a reply. '.repeat(20))),
    );
  const bare = median(await withRig('bare', perFrame));
  const tapped = median(await withRig('extension', perFrame));
  return [
    figure('Message dispatch without the extension, median', bare, 'µs'),
    figure('Added by the extension', tapped - bare, 'µs', { most: 20 }),
  ];
}

export async function unopened() {
  const flood = async ({ deliver, pageMeter, openPanel }, level) => {
    const before = await pageMeter.heap();
    const heaps = [];
    for (let batch = 1; batch <= 100; batch++) {
      await deliver(Array.from({ length: 1000 }, (_, index) => event('filler', { index, text: 'x'.repeat(600) })));
      if (batch % 50 === 0) heaps.push(megabytes((await pageMeter.heap()) - before));
    }
    if (level === 'bare') return { heaps };
    const { panel, showTab } = await openPanel();
    await showTab('Frames');
    await panel.getByLabel('Search frames').fill('filler');
    const number = async (pattern) => Number(pattern.exec((await panel.locator('body').innerText()).replaceAll(',', ''))?.[1]);
    await panel.waitForTimeout(5000);
    return { heaps, kept: await number(/(\d+) listed/), evicted: await number(/(\d+) events evicted/) };
  };
  const bare = await withRig('bare', (rig) => flood(rig, 'bare'));
  const { heaps, kept, evicted } = await withRig('extension', flood);
  return [
    figure('DevTools never opened: page heap added after 50,000 frames', heaps[0] - bare.heaps[0], 'MB'),
    figure('After 100,000 frames', heaps[1] - bare.heaps[1], 'MB', { most: megabytes(MOST_CHARACTERS * 2) }),
    figure('Events kept', kept, '', { most: MOST_EVENTS }),
    figure('Frames neither kept nor counted as evicted', Math.max(0, 100_000 - kept - evicted), '', { most: 0 }),
  ];
}
