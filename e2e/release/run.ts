import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { RELEASES, releaseFor } from '../../src/openclaw/releases.ts';
import { findOpenClaw } from '../../src/playwright/gateway/find-openclaw.ts';
import { jsonLines } from '../../src/testing/fixtures.ts';
import { ROOT } from '../support/paths.ts';
import { differences } from './compare.ts';
import { generatedVectors } from './generate.ts';
import { realParser } from './real-parser.ts';

const GENERATED = 3000;
const MOST_SHOWN = 15;

const { values, positionals } = parseArgs({
  options: { 'no-live': { type: 'boolean' }, seed: { type: 'string', default: '2026' } },
  allowPositionals: true,
});
if (positionals.length !== 1) {
  console.error('Usage: npm run release -- VERSION [--no-live] [--seed NUMBER]');
  process.exit(2);
}

async function vectorsWithResults(folder) {
  const parse = await realParser(folder);
  const all = [
    ...jsonLines('curated.jsonl'),
    ...jsonLines('release-changes.jsonl'),
    ...(await generatedVectors(GENERATED, Number(values.seed))),
  ];
  const vectors = all.flatMap((vector) => {
    try {
      return { id: 'a known change', ...vector, real: parse(vector) };
    } catch {
      return [];
    }
  });
  if (vectors.length < all.length)
    console.log(`The real parsers threw on ${all.length - vectors.length} inputs, which are left out.`);
  return vectors;
}

function parsersAgree(vectors, version) {
  const row = releaseFor(version).version;
  const found = differences(vectors, row);
  console.log(`Parsers: ${vectors.length - found.length} of ${vectors.length} inputs agree with the rules of ${row}.`);
  if (!found.length) return true;
  console.log(found.slice(0, MOST_SHOWN).join('\n'));
  console.log(
    `Differences from each row: ${RELEASES.map((other) => `${other}: ${differences(vectors, other).length}`).join(', ')}.`,
  );
  return false;
}

function mainPathHolds(version) {
  const options = { cwd: ROOT, stdio: 'inherit', env: { ...process.env, RELEASE: version } };
  return spawnSync('npx', ['playwright', 'test', '-c', 'e2e', '/release.spec'], options).status === 0;
}

const { version, folder } = await findOpenClaw(positionals[0], console.log).catch((error) => {
  console.error(error.message);
  process.exit(2);
});
const results = [parsersAgree(await vectorsWithResults(folder), version), values['no-live'] || mainPathHolds(version)];
console.log(
  results.every(Boolean)
    ? `Nothing differs. If ${version} is past the table’s last row, make it that row’s “to” in src/openclaw/releases.ts.`
    : `Something differs. Give ${version} a row in src/openclaw/releases.ts, with the traits that changed.`,
);
// The release's own modules leave timers running.
process.exit(results.every(Boolean) ? 0 : 1);
