import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { releaseFolder } from '../../src/playwright/gateway/find-openclaw.ts';
import { CACHE, ROOT } from './paths.ts';

/** Installs what a folder's lockfile pins into another folder, unless that is done. */
function install(pinned, folder) {
  const stamp = path.join(folder, 'installed-lock.json');
  const lock = fs.readFileSync(path.join(pinned, 'package-lock.json'), 'utf8');
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== lock) {
    console.log(`Installing ${path.relative(ROOT, pinned)} (first use only; several hundred MB)…`);
    fs.cpSync(pinned, folder, { recursive: true });
    execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    fs.writeFileSync(stamp, lock);
  }
  return folder;
}

/** Installs a release where the gateway harness looks for it. Returns the package's folder. */
export const installPinned = (release) =>
  path.join(install(path.join(ROOT, 'e2e/releases', release), releaseFolder(release)), 'node_modules/openclaw');

export const installOfficialApps = () => install(path.join(ROOT, 'e2e/apps'), path.join(CACHE, 'official-apps'));
