import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { ROOT } from '../support/paths.ts';

// Ten days of fifty turns, on seeds that nothing has been mended against. SEEDS, TURNS and RELEASE override that.
const fresh = Array.from({ length: 10 }, () => randomInt(1000, 1_000_000));
const env = { SEEDS: fresh.join(), TURNS: '50', ...process.env };
console.log(`Seeds: ${env.SEEDS}`);
process.exitCode =
  spawnSync('npx', ['playwright', 'test', '-c', 'e2e', '--project=main', 'truth'], { cwd: ROOT, stdio: 'inherit', env }).status ??
  1;
