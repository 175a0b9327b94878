import { exec } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import semver from 'semver';
import { NEWEST_RELEASE } from '../../openclaw/releases.ts';
import { cacheFolder } from '../paths.ts';
import { temporaryFolder } from '../temporary-folder.ts';

export interface Installed {
  version: string;
  folder: string;
}

export type Progress = (line: string) => void;

const npm = async (command: string, cwd: string) =>
  (await promisify(exec)(`npm ${command} --loglevel=error`, { cwd })).stdout.trim();

function checkNode(version: string, range: string | undefined): void {
  if (!range || semver.satisfies(process.version, range)) return;
  const error = new Error(`openclaw@${version} needs Node ${range}, and this is Node ${process.versions.node}.`);
  // Playwright prints an error's stack, which would bury this.
  throw Object.assign(error, { stack: `Error: ${error.message}` });
}

function manifestIn(folder: string): { version: string; engines?: { node?: string } } | undefined {
  const file = path.join(folder, 'package.json');
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

function inProject(): string | undefined {
  const folders = createRequire(path.join(process.cwd(), 'package.json')).resolve.paths('openclaw') ?? [];
  return folders.map((folder) => path.join(folder, 'openclaw')).find(manifestIn);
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

/** The OpenClaw of the user's project, unless another release is asked for. Failing that, one in the cache. */
export async function findOpenClaw(release: string | undefined, progress: Progress): Promise<Installed> {
  if (release !== undefined && semver.valid(release) !== release)
    throw new Error(`“${release}” is not a version such as ${NEWEST_RELEASE}.`);
  const own = inProject();
  const wanted = release ?? NEWEST_RELEASE;
  const usesOwn = own && (release === undefined || manifestIn(own)?.version === release);
  const folder = usesOwn ? own : path.join(releaseFolder(wanted), 'node_modules/openclaw');
  if (!manifestIn(folder)) await install(wanted, progress);
  const { version = wanted, engines } = manifestIn(folder) ?? {};
  checkNode(version, engines?.node);
  return { version, folder };
}
