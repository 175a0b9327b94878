import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import semver from 'semver';
import { DEFAULT_RELEASE } from '../../openclaw/releases.ts';
import { cacheFolder } from '../paths.ts';
import { temporaryFolder } from '../temporary-folder.ts';
import type { Installed } from './installed.ts';
import { installedIn, ownOpenClaw, pinnedRelease } from './installed.ts';

export type Progress = (line: string) => void;

const npm = async (command: string, cwd: string) =>
  (await promisify(exec)(`npm ${command} --loglevel=error`, { cwd })).stdout.trim();

function checkNode(version: string, range: string | undefined): void {
  if (!range || semver.satisfies(process.version, range)) return;
  const error = new Error(`openclaw@${version} needs Node ${range}, and this is Node ${process.versions.node}.`);
  // Playwright prints an error's stack, which would bury this.
  throw Object.assign(error, { stack: `Error: ${error.message}` });
}

export const releaseFolder = (release: string): string => path.join(cacheFolder(), 'openclaw', release);

/** Several workers can install at once, so each fills a folder of its own, and the first to finish is kept. */
async function install(release: string, progress: Progress): Promise<void> {
  const target = releaseFolder(release);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  const folder = temporaryFolder(`${target}.part-`);
  const scratch = folder.path;
  const started = Date.now();
  const ticker = setInterval(() => progress(`Still installing (${Math.round((Date.now() - started) / 1000)} s)…`), 15_000);
  try {
    checkNode(release, await npm(`view openclaw@${release} engines.node`, process.cwd()));
    progress(`Installing openclaw@${release} into ${target} (first use only; several hundred MB)…`);
    fs.writeFileSync(path.join(scratch, 'package.json'), JSON.stringify({ private: true, dependencies: { openclaw: release } }));
    await npm('install --ignore-scripts --no-audit --no-fund', scratch);
    if (!fs.existsSync(target)) fs.renameSync(scratch, target);
  } finally {
    clearInterval(ticker);
    folder.remove();
  }
}

/** The user's own OpenClaw, unless another release is asked for. Failing that, one in the cache. It says which it took. */
export async function findOpenClaw(asked: string | undefined, progress: Progress): Promise<Installed> {
  const release = asked ?? pinnedRelease();
  if (release !== undefined && semver.valid(release) !== release)
    throw new Error(`“${release}” is not a version such as ${DEFAULT_RELEASE}.`);
  const wanted = release ?? DEFAULT_RELEASE;
  const find = () =>
    ownOpenClaw(release) ?? installedIn(path.join(releaseFolder(wanted), 'node_modules/openclaw'), 'from the cache');
  if (!find()) await install(wanted, progress);
  const installed = find();
  if (!installed) throw new Error(`openclaw@${wanted} could not be installed into ${releaseFolder(wanted)}.`);
  checkNode(installed.version, installed.nodeRange);
  progress(`Using OpenClaw ${installed.version} ${installed.origin}.`);
  return installed;
}
