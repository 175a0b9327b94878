import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import type { Progress } from './gateway/find-openclaw.ts';
import { onPath } from './gateway/installed.ts';

function checked(file: string): string {
  if (!fs.existsSync(file)) throw new Error(`CHROMIUM is set to ${file}, which does not exist.`);
  const version = execFileSync(file, ['--version'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  if (!/^Google Chrome (?!for Testing)/.test(version)) return file;
  throw new Error(`${file} is branded Chrome, which ignores --load-extension. Set CHROMIUM to a Chromium or Chrome for Testing.`);
}

const hasPlaywrightChromium = (): boolean => fs.existsSync(chromium.executablePath());

/** Playwright runs headless tests in a second build, which lies beside the first and which the demo does not download. */
export function hasHeadlessShell(): boolean {
  const [, folder, revision] = /^(.*)[/\\]chromium-(\d+)[/\\]/.exec(chromium.executablePath()) ?? [];
  return hasPlaywrightChromium() && fs.existsSync(`${folder}/chromium_headless_shell-${revision}`);
}

/** A Chromium that can load the extension: from the CHROMIUM setting, from PATH, or Playwright's own. */
export function findChromium(): string | undefined {
  if (process.env.CHROMIUM) return checked(process.env.CHROMIUM);
  return onPath('chromium', 'chromium-browser') ?? (hasPlaywrightChromium() ? chromium.executablePath() : undefined);
}

const succeeds = (command: string, ...args: string[]) =>
  spawnSync(command, args, { stdio: 'inherit', timeout: 600_000 }).status === 0;

/** Installs a Chromium if there is none. Only the demo does this, never a user's test. */
export function ensureChromium(progress: Progress): void {
  if (findChromium()) return;
  progress('No Chromium found (branded Chrome ignores --load-extension). Downloading Playwright’s…');
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  if (!succeeds(process.execPath, cli, 'install', '--no-shell', 'chromium') && process.getuid?.() === 0 && onPath('apt-get')) {
    progress('The download failed. Installing Debian’s chromium package…');
    if (succeeds('apt-get', 'update')) succeeds('apt-get', 'install', '-y', '--no-install-recommends', 'chromium');
  }
  const command = onPath('apt-get') ? 'sudo apt-get install chromium' : 'npx playwright install chromium';
  if (!findChromium()) throw new Error(`Chromium could not be installed. Run: ${command}`);
}
