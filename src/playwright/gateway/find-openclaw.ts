import path from 'node:path';
import semver from 'semver';
import { DEFAULT_RELEASE } from '../../openclaw/releases.ts';
import { cacheFolder } from '../paths.ts';
import { fillCache, installPackages, npm } from './fill-cache.ts';
import type { Installed } from './installed.ts';
import { installedIn, ownOpenClaw, pinnedRelease } from './installed.ts';

export type Progress = (line: string) => void;

function checkNode(version: string, range: string | undefined): void {
  if (!range || semver.satisfies(process.version, range)) return;
  const error = new Error(
    `openclaw@${version} needs Node ${range}, and this is Node ${process.versions.node}. Run this again with such a Node.`,
  );
  // Playwright prints an error's stack, which would bury this.
  throw Object.assign(error, { stack: `Error: ${error.message}` });
}

export const releaseFolder = (release: string): string => path.join(cacheFolder(), 'openclaw', release);

const install = (release: string, progress: Progress) =>
  fillCache(releaseFolder(release), progress, async (scratch) => {
    checkNode(release, await npm(`view openclaw@${release} engines.node`, process.cwd()));
    progress(`Installing openclaw@${release} into ${releaseFolder(release)} (first use only; several hundred MB)…`);
    await installPackages({ openclaw: release }, scratch);
  });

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
