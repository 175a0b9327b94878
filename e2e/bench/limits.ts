import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { EventLog } from '../../src/store/event-log.ts';
import { LIVE_CAPS } from '../../src/store/kept-events.ts';
import { agent, run } from '../../src/testing/frames.ts';
import { Traffic } from '../../src/testing/traffic.ts';
import { CACHE, ROOT } from '../support/paths.ts';
import { writeHar } from './big-logs.ts';
import { figure, replyOf } from './rig.ts';

async function fill(log, events) {
  log.add(events);
  while (!log.isCurrent) await pause(1);
  await pause(20);
}

const runs = (from, count, reply) => Array.from({ length: count }, (_, index) => run(`r${from + index}`, reply)).flat();

export async function reasoning() {
  const thought = replyOf(48_000);
  const traffic = new Traffic().frames(runs(0, 300, 'Earlier.'));
  const log = new EventLog(LIVE_CAPS, Date.now);
  await fill(log, traffic.events.splice(0));
  for (let end = 24; end <= thought.length; end += 24)
    traffic.frames(agent('long', 'thinking', { text: thought.slice(0, end), delta: thought.slice(end - 24, end) }));
  const { events } = traffic.frames(run('long', 'Done.'));
  await fill(log, events);
  const held = events.reduce((sum, { text }) => sum + text.length, 0);
  const left = log.turns.value.length;
  // A log rechecks its waiting turns every second, which would slow later benchmarks and keep the process alive.
  log.reset();
  return [
    figure('48 KB of reasoning in 2,000 cumulative frames: characters held', held / 1e6, 'M', { most: 1 }),
    figure('Turns left of 301', left, '', { least: 301 }),
  ];
}

export async function eviction() {
  const log = new EventLog({ events: 12_500, characters: Infinity }, Date.now);
  const traffic = new Traffic().frames(runs(0, 3000, 'Hello.'));
  await fill(log, traffic.events.splice(0));
  const [left, returned] = [new Set(), new Set()];
  let listed = new Set();
  log.turns.subscribe((turns) => {
    const now = new Set(turns.map(({ id }) => id));
    for (const id of now.intersection(left)) returned.add(id);
    for (const id of listed.difference(now)) left.add(id);
    listed = now;
  });
  await fill(log, traffic.frames(runs(3000, 200, 'Hello.')).events);
  if (!log.lost.value.evicted) throw new Error('Nothing was evicted.');
  log.reset();
  return [figure('At an eviction from 3,000 turns: turns that left the list and came back', returned.size, '', { most: 0 })];
}

export function harMemory() {
  const file = path.join(CACHE, 'largest.har');
  writeHar(file, 250 * 2 ** 20);
  const report = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';
  const script = `"${process.execPath}" --import '${report}' "${ROOT}/.output/lib/cli.js" inspect "${file}" 2>&1 >/dev/null || true`;
  const kilobytes = Number(execFileSync('sh', ['-c', script], { encoding: 'utf8' }));
  fs.rmSync(file);
  return [figure('Peak memory of inspect on a 250 MB HAR', kilobytes / 1024, 'MB', { most: 750 })];
}
