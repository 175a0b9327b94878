import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { releaseFolder } from '../../src/playwright/gateway/find-openclaw.ts';
import { ROOT } from './paths.ts';

/** Installs a release from its lockfile, where the gateway harness looks for it. Returns the package's folder. */
export function installPinned(release) {
  const pinned = path.join(ROOT, 'e2e/releases', release);
  const folder = releaseFolder(release);
  const stamp = path.join(folder, 'installed-lock.json');
  const lock = fs.readFileSync(path.join(pinned, 'package-lock.json'), 'utf8');
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== lock) {
    console.log(`Installing openclaw@${release} (first use only; several hundred MB)…`);
    fs.cpSync(pinned, folder, { recursive: true });
    execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    fs.writeFileSync(stamp, lock);
  }
  return path.join(folder, 'node_modules/openclaw');
}
