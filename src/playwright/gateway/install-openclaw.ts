import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE, ROOT } from '../paths.ts';

/** Installs a release from its pinned lockfile, apart from the project's own dependencies. Returns its entry script. */
export async function installOpenClaw(release, progress = console.log) {
  const pinned = path.join(ROOT, 'e2e/releases', release);
  const folder = path.join(CACHE, 'openclaw', release);
  const stamp = path.join(folder, 'installed-lock.json');
  const lock = fs.readFileSync(path.join(pinned, 'package-lock.json'), 'utf8');
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== lock) {
    progress(`Installing openclaw@${release} (first use only; several hundred MB)…`);
    fs.cpSync(pinned, folder, { recursive: true });
    const npm = spawn('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: folder,
      shell: true,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const [code] = await once(npm, 'exit');
    if (code !== 0) throw new Error(`Could not install openclaw@${release} in ${folder}.`);
    fs.writeFileSync(stamp, lock);
  }
  return path.join(folder, 'node_modules/openclaw/openclaw.mjs');
}
