import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright';
import { CACHE, ROOT } from './paths.ts';

function onPath(...names) {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), path.join(CACHE, 'tools/bin')];
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

function refuseBranded(file) {
  const version = execFileSync(file, ['--version'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  if (/^Google Chrome (?!for Testing)/.test(version)) {
    throw new Error(
      `${file} is branded Chrome, which ignores --load-extension. Set CHROMIUM to a Chromium or Chrome for Testing, or load the build by hand as the README says.`,
    );
  }
  return file;
}

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: 'inherit', timeout: 600_000 }).status === 0;

/** A Chromium from the CHROMIUM setting or PATH; failing that, one is installed. */
export function findChromium(progress = console.log) {
  if (process.env.CHROMIUM && !fs.existsSync(process.env.CHROMIUM))
    throw new Error(`CHROMIUM is set to ${process.env.CHROMIUM}, which does not exist.`);
  if (process.env.CHROMIUM) return refuseBranded(process.env.CHROMIUM);
  const find = () => onPath('chromium', 'chromium-browser') ?? [chromium.executablePath()].find((file) => fs.existsSync(file));
  if (find()) return find();

  progress('No Chromium found (branded Chrome ignores --load-extension). Downloading Playwright’s…');
  const downloaded = succeeds(
    process.execPath,
    path.join(ROOT, 'node_modules/playwright/cli.js'),
    'install',
    '--no-shell',
    'chromium',
  );
  if (!downloaded && process.getuid?.() === 0 && onPath('apt-get')) {
    progress('The download failed. Installing Debian’s chromium package…');
    if (succeeds('apt-get', 'update')) succeeds('apt-get', 'install', '-y', '--no-install-recommends', 'chromium');
  }
  if (find()) return find();
  throw new Error(
    `Chromium could not be installed. Run: ${onPath('apt-get') ? 'sudo apt-get install chromium' : 'npx playwright install chromium'}`,
  );
}

/** Firefox and its driver, or nothing if either is missing. */
export function findFirefox() {
  const firefox = process.env.FIREFOX ?? onPath('firefox-esr', 'firefox');
  const geckodriver = process.env.GECKODRIVER ?? onPath('geckodriver');
  return firefox && geckodriver ? { firefox, geckodriver } : undefined;
}
