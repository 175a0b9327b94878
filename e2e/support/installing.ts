import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from './paths.ts';

// Users have neither this project's Node nor its tools on their PATH.
const PATH = process.env.PATH.split(path.delimiter)
  .filter((folder) => !folder.startsWith(ROOT))
  .join(path.delimiter);
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?:lifecycle|package|node|exec|config_local_prefix)|^NODE$/.test(name)),
  ),
  PATH,
  // With a display, the demo would stay open. The others belong to the Playwright that runs this test.
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /DISPLAY$|^(?:TEST_|PW_)/.test(name))
      .map((name) => [name, undefined]),
  ),
};
export const sh = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

export async function scratch(own) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-install-'));
  await own({ stop: () => fs.rmSync(folder, { recursive: true, force: true }) });
  return folder;
}

/** Packs the project, as it was last built, into a folder, and gives the tarball's path. */
export const pack = (folder) =>
  path.join(folder, sh(ROOT, 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder).split('\n').at(-1));
