import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { temporaryFolder } from '../temporary-folder.ts';

export const npm = async (command: string, cwd: string): Promise<string> =>
  (await promisify(exec)(`npm ${command} --loglevel=error`, { cwd })).stdout.trim();

export async function installPackages(dependencies: Record<string, string>, folder: string): Promise<void> {
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }));
  await npm('install --ignore-scripts --no-audit --no-fund', folder);
}

/** Several workers can install at once, so each fills a folder of its own, and the first to finish is kept. */
export async function fillCache(
  target: string,
  progress: (line: string) => void,
  fill: (scratch: string) => Promise<void>,
): Promise<void> {
  fs.mkdirSync(path.dirname(target), { recursive: true });
  const folder = temporaryFolder(`${target}.part-`);
  const started = Date.now();
  const ticker = setInterval(() => progress(`Still installing (${Math.round((Date.now() - started) / 1000)} s)…`), 15_000);
  try {
    await fill(folder.path);
    if (!fs.existsSync(target)) fs.renameSync(folder.path, target);
  } finally {
    clearInterval(ticker);
    folder.remove();
  }
}
