import fs from 'node:fs';
import path from 'node:path';
import { assistant, challenge, connect, hello, request, response, run, SESSION, user } from '../../src/testing/frames.ts';
import { CACHE } from '../support/paths.ts';
import { figure, median, megabytes, replyOf, withRig } from './rig.ts';

const replyAt = (index) =>
  `Reply ${index}. ${replyOf(200)}\n\n${['MEDIA:../a.png', '[embed url="/blocked" /]', 'Nothing more.'][index % 3]}`;

/** Milliseconds from an input until the next frame has been drawn. */
function timeInput(panel, selector, value) {
  return panel.evaluate(
    async ([wanted, typed]) => {
      const target = document.querySelector(wanted);
      const start = performance.now();
      if (typed === 'ArrowUp') target.dispatchEvent(new KeyboardEvent('keydown', { key: typed }));
      else Object.assign(target, { value: typed }).dispatchEvent(new Event('input'));
      await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve))));
      return performance.now() - start;
    },
    [selector, value],
  );
}

export async function manyTurns() {
  const fill =
    (count) =>
    async ({ deliver, panel, rows, panelMeter }) => {
      const start = await panelMeter.busy();
      for (let from = 0; from < count; from += 250) {
        await deliver(Array.from({ length: 250 }, (_, index) => run(`r${from + index}`, replyAt(from + index))).flat());
        await rows.filter({ hasText: `Reply ${from + 249}.` }).waitFor();
      }
      const cost = (await panelMeter.busy()) - start;
      const listed = Number(await rows.first().getAttribute('aria-setsize'));
      const nodes = await panel.evaluate(() => document.querySelectorAll('*').length);
      const [selects, filters] = [[], []];
      for (let turn = 0; turn < 15; turn++) selects.push(await timeInput(panel, '.list', 'ArrowUp'));
      for (const query of ['summary', '/Reply \\d+5\\./', 'has:embed', '-absent', 'code:media']) {
        const samples = [];
        for (let turn = 0; turn < 3; turn++) {
          await timeInput(panel, '#filter', '');
          samples.push(await timeInput(panel, '#filter', query));
        }
        filters.push(median(samples));
      }
      return { cost, listed, nodes, select: median(selects), filter: Math.max(...filters), heap: await panelMeter.heap() };
    };
  const small = await withRig('panel', fill(1000));
  const large = await withRig('panel', fill(10_000));
  return [
    figure('10,000 turns: listed', large.listed, '', { least: 10_000 }),
    figure('Filter, slowest of five kinds', large.filter, 'ms', { most: 50 }),
    figure('Select', large.select, 'ms', { most: 50 }),
    figure('DOM size, against 1,000 turns', large.nodes / small.nodes, '×', { most: 1.1 }),
    figure('Panel heap', megabytes(large.heap), 'MB', { most: 150 }),
    figure('Panel time, against 1,000 turns', large.cost / small.cost, '×', { most: 12 }),
  ];
}

/** A day's chat as Chrome saves it: each run is followed by a page of history. */
export function writeHar(file, size) {
  const messages = [];
  let length = 0;
  const add = (frame) => {
    messages.push({
      type: frame.type === 'req' ? 'send' : 'receive',
      time: 1_800_000_000 + messages.length / 100,
      opcode: 1,
      data: JSON.stringify(frame),
    });
    length += JSON.stringify(messages.at(-1)).length;
  };
  [challenge(), connect(), hello('2026.9.6', 'http://127.0.0.1:18789')].forEach(add);
  let history = [];
  let turns = 0;
  for (; length < size; turns++) {
    const id = `r${turns}`;
    history = [...history.slice(-38), user(id), assistant(id, replyAt(turns))];
    [
      ...run(id, replyAt(turns)),
      request(id, 'chat.history', { sessionKey: SESSION }),
      response(id, { sessionKey: SESSION, messages: history }),
    ].forEach(add);
  }
  const entry = {
    startedDateTime: new Date(1.8e12).toISOString(),
    request: { url: 'ws://127.0.0.1:18789/' },
    response: { status: 101 },
    _webSocketMessages: messages,
  };
  fs.writeFileSync(file, JSON.stringify({ log: { entries: [entry] } }));
  return turns;
}

export async function largeHar() {
  const file = path.join(CACHE, 'large.har');
  const turns = writeHar(file, 50 * 2 ** 20);
  return withRig('panel', async ({ panel, panelMeter }) => {
    await panel.evaluate(
      (last) => {
        window.steps = new Set();
        addEventListener('change', () => (window.started = performance.now()), true);
        new MutationObserver(() => {
          window.steps.add(document.querySelector('progress')?.value);
          if (document.querySelector('.source')?.textContent.startsWith(last)) window.took ??= performance.now() - window.started;
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
      },
      `Reply ${turns - 1}.`,
    );
    await panel.locator('input[type=file]').setInputFiles(file);
    const took = await (await panel.waitForFunction(() => window.took, null, { polling: 500, timeout: 120_000 })).jsonValue();
    fs.rmSync(file);
    return [
      figure(`Opening a 50 MB HAR of ${turns.toLocaleString('en')} turns`, took / 1000, 's', { most: 5 }),
      figure('Progress steps shown', await panel.evaluate(() => window.steps.size), '', { least: 5 }),
      figure('Longest panel task meanwhile (0: none over 50 ms)', await panelMeter.longestTask(), 'ms', { most: 200 }),
    ];
  });
}
