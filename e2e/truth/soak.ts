import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE, ROOT } from '../support/paths.ts';
import { installPinned } from '../support/pinned-release.ts';
import { describeFigures, hasFewUnknown, sumOf } from './claims.ts';

// About one turn in twelve has a gap, so these leave over 500 that count. SEEDS, TURNS and RELEASE override them.
const fresh = Array.from({ length: 23 }, () => randomInt(1000, 1_000_000));
const env = { SEEDS: fresh.join(), TURNS: '25', ...process.env };
const output = path.join(CACHE, 'soak');
console.log(`Seeds: ${env.SEEDS}`);
// Left to the workers, two of them would fill one folder at once.
if (env.RELEASE) installPinned(env.RELEASE);

const args = ['test', '-c', 'e2e', 'truth', '--fully-parallel', '--output', output, ...process.argv.slice(2)];
const { status } = spawnSync('npx', ['playwright', ...args], { cwd: ROOT, stdio: 'inherit', env });

const seeds = fs.globSync(path.join(output, '*/figures.json')).map((file) => JSON.parse(fs.readFileSync(file, 'utf8')));
const total = sumOf(seeds);
console.log(`${seeds.length} seeds ran to their end: ${describeFigures(total)}`);
if (!hasFewUnknown(total)) console.error('More than 5% of the outcomes are unknown.');
process.exitCode = status === 0 && hasFewUnknown(total) ? 0 : 1;
