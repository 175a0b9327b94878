import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { createServer } from 'vite';
import { launchBrowser } from '../support/browser.ts';
import { startDev } from '../support/dev.ts';
import { smallApp, smallServer } from '../support/small-app.ts';
import { figure, median } from './rig.ts';

/** The page logs the time of its first frame, by the same clock as the save's. */
const WHEN_DRAWN = 'requestAnimationFrame(() => console.log(Date.now()))';
const pageOf = (save) => `<h3>Save ${save}</h3>${'<p>A row of the report.</p>'.repeat(8)}<script>${WHEN_DRAWN}</script>`;
const BETWEEN_SAVES = 300;

async function timed(count, pauseFor, save, outcome) {
  const times = [];
  for (let index = 1; index <= count; index++) {
    await pause(pauseFor);
    const waiting = outcome();
    const savedAt = Date.now();
    save(index);
    times.push((await waiting).map((time) => time - savedAt));
  }
  return times;
}

async function viteReloads(folder, file) {
  const server = await (
    await createServer({ root: folder, configFile: false, logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  const chrome = await launchBrowser({ extension: null });
  try {
    const [page] = chrome.context.pages();
    await page.goto(server.resolvedUrls.local[0]);
    const drawn = async () => [Number((await page.waitForEvent('console', (message) => /^\d+$/.test(message.text()))).text())];
    return (await timed(15, 600, (save) => fs.writeFileSync(file, pageOf(save)), drawn)).flat();
  } finally {
    await chrome.close();
    await server.close();
  }
}

async function withDev(args, measure) {
  const dev = startDev(args);
  try {
    await dev.next();
    await pause(3000);
    return await measure(dev, async () => {
      const { turn, status, printedAt } = await dev.next();
      if (status !== 'ok')
        throw new Error(`A healthy save got: ${JSON.stringify(turn?.problems)} ${JSON.stringify(turn?.unknowns)}`);
      return [Number(turn.embeds[0].console.entries.findLast(({ text }) => /^\d+$/.test(text))?.text), printedAt];
    });
  } finally {
    await dev.stop();
  }
}

/** Of a process and all that it has started, in megabytes. */
function memoryOf(pid) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const sum = (id) => rows.reduce((total, [own, parent, rss]) => total + (own === id ? rss : parent === id ? sum(own) : 0), 0);
  return sum(pid) / 1024;
}

const inFolder = async (use) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-saves-'));
  return use(folder).finally(() => fs.rmSync(folder, { recursive: true }));
};
const medianOf = (times, column) => median(times.map((row) => row[column]));

/** From a save of a widget to its first frame and to its verdict, beside Vite's full reload of the same file. */
export const widgetSaves = () =>
  inFolder(async (folder) => {
    const file = path.join(folder, 'index.html');
    fs.writeFileSync(file, pageOf(0));
    const vite = median(await viteReloads(folder, file));
    return withDev([file], async (dev, outcome) => {
      const saves = (count) => timed(count, BETWEEN_SAVES, (save) => fs.writeFileSync(file, pageOf(save)), outcome);
      const first = await saves(20);
      const before = memoryOf(dev.child.pid);
      const last = (await saves(180)).slice(-20);
      return [
        figure('Vite, save to drawn', vite, 'ms'),
        figure('Widget, save to drawn', medianOf(first, 0), 'ms'),
        figure('That, against Vite', medianOf(first, 0) / vite, '×', { most: 2 }),
        figure('Widget, save to verdict', medianOf(first, 1), 'ms', { most: 1000 }),
        figure('The same after 200 saves, against the first 20', medianOf(last, 1) / medianOf(first, 1), '×', { most: 1.2 }),
        figure('Memory of all its processes after 200 saves, against after 20', memoryOf(dev.child.pid) / before, '×', {
          most: 1.2,
        }),
      ];
    });
  });

export const appSaves = () =>
  inFolder(async (folder) => {
    const [page, server] = ['app.html', 'server.mjs'].map((name) => path.join(folder, name));
    const appOf = (save) => smallApp(`out.textContent = 'Save ${save}: ' + total; ${WHEN_DRAWN}`);
    fs.writeFileSync(page, appOf(0));
    fs.writeFileSync(server, smallServer(0));
    return withDev(['--tool', 'show', '--watch', page, '--', process.execPath, server], async (_, outcome) => {
      const save = (index) => (index % 2 ? fs.writeFileSync(page, appOf(index)) : fs.writeFileSync(server, smallServer(index)));
      const times = await timed(24, 3000, save, outcome);
      return [
        figure('App, save to drawn', medianOf(times, 0), 'ms'),
        figure('App, save to verdict', medianOf(times, 1), 'ms', { most: 2000 }),
        figure('The slowest, which begins a new conversation', Math.max(...times.map(([, verdict]) => verdict)), 'ms'),
      ];
    });
  });
