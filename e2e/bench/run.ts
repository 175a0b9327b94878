import os from 'node:os';
import { largeHar, manyTurns } from './big-logs.ts';
import { chatSend, run } from './fixtures.ts';
import { freezes } from './freezes.ts';
import { growth, logGrowth } from './growth.ts';
import { eviction, harMemory, reasoning } from './limits.ts';
import { look } from './look.ts';
import { normalizer } from './normalizer.ts';
import { dispatch, scripts, unopened } from './page-cost.ts';
import { appSaves, widgetSaves } from './saves.ts';
import { cumulative, flood, latency } from './streaming.ts';

const BENCHMARKS = {
  normalizer,
  scripts,
  look,
  dispatch,
  flood,
  latency,
  cumulative,
  manyTurns,
  unopened,
  largeHar,
  harMemory,
  reasoning,
  eviction,
  growth,
  logGrowth,
  freezes,
  chatSend,
  run,
  widgetSaves,
  appSaves,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = chosen.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) {
  console.error(`There is no benchmark “${unknown}”. Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores, ${os.cpus()[0]?.model}, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  for (const { what, value, unit, most, least } of await BENCHMARKS[name]()) {
    const met = value <= (most ?? Infinity) && value >= (least ?? -Infinity);
    const target = most !== undefined ? `at most ${most}` : least !== undefined ? `at least ${least}` : '';
    console.log(
      `  ${what}: ${value.toLocaleString('en', { maximumFractionDigits: 1 })} ${unit}${target && `  (${target}${met ? '' : ': MISSED'})`}`,
    );
    if (!met) process.exitCode = 1;
  }
}
