import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type BrowserContext, chromium, type Worker } from '@playwright/test';
import { findChromium } from './find-chromium.ts';
import { buildOf } from './paths.ts';
import { type TemporaryFolder, temporaryFolder } from './temporary-folder.ts';

export type ChromiumOptions = Parameters<typeof chromium.launchPersistentContext>[1] & {
  /** The built extension's folder, or null for the same browser without it. */
  extension?: string | null;
  dock?: 'undocked' | 'bottom';
  /** A folder to keep. Default: a temporary one. */
  profile?: string;
};

export interface Chromium {
  context: BrowserContext;
  extensionId: string;

  close(): Promise<void>;
}

/** Makes every name fail but those of loopback, and any that are mapped there. */
export const loopbackOnly = (...mapped: string[]): string =>
  `--host-resolver-rules=${mapped.map((host) => `MAP ${host} 127.0.0.1, `).join('')}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;

/** Makes every address fail but those of some ports on loopback. */
export const portsOnly = (...ports: number[]): string =>
  `--host-resolver-rules=${ports.map((port) => `MAP 127.0.0.1:${port} 127.0.0.1:${port}, `).join('')}MAP * ~NOTFOUND`;

/** Emulating a GPU for the page's animations takes the cores that the gateway needs. */
export const NO_GPU = ['--disable-gpu', '--force-prefers-reduced-motion'];

export const newProfile = (): TemporaryFolder => temporaryFolder(path.join(os.tmpdir(), 'rich-output-profile-'));

function seedPreferences(profile: string, dock: string): void {
  const file = path.join(profile, 'Default/Preferences');
  if (fs.existsSync(file)) return;
  const preferences = { currentDockState: `"${dock}"`, 'ui-theme': '"default"', 'disable-locale-info-bar': 'true' };
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify({ devtools: { preferences }, extensions: { ui: { developer_mode: true } } }));
}

async function extensionIdIn(context: BrowserContext): Promise<string> {
  const isOurs = (worker: Worker) => worker.url().endsWith('/background.js');
  return new URL((context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent('serviceworker', isOurs))).url()).host;
}

/** Chromium with the built extension. */
export async function launchChromium(options: ChromiumOptions = {}): Promise<Chromium> {
  const { extension = buildOf('chrome'), dock = 'undocked', headless = true, profile, args = [], ...others } = options;
  const executablePath = others.executablePath ?? findChromium();
  if (!executablePath) throw new Error('Chromium was not found. Run `npx playwright install chromium`, or set CHROMIUM.');
  const { path: folder, remove } = profile ? { path: profile, remove() {} } : newProfile();
  let context: BrowserContext | undefined;
  async function close(): Promise<void> {
    await context?.close();
    process.off('exit', remove);
    remove();
  }
  process.once('exit', remove);
  try {
    seedPreferences(folder, dock);
    context = await chromium.launchPersistentContext(folder, {
      viewport: null,
      colorScheme: null,
      ignoreDefaultArgs: ['--disable-extensions', '--disable-back-forward-cache', '--hide-scrollbars'],
      ...others,
      executablePath,
      headless,
      args: [
        '--window-size=1400,900',
        ...(headless ? NO_GPU : []),
        ...(extension ? [`--load-extension=${extension}`] : []),
        ...args,
      ],
    });
    const extensionId = extension ? await extensionIdIn(context) : '';
    return { context, extensionId, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** For a command, which handles signals itself and can show anyone's embeds. So it asks for the process sandbox, which Playwright turns off. */
export async function launchSandboxed(given: ChromiumOptions, progress: (line: string) => void): Promise<Chromium> {
  const options = { ...given, handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  try {
    return await launchChromium({ ...options, chromiumSandbox: true });
  } catch (error) {
    if (!/sandbox(?:ing)? failed|no usable sandbox|without --no-sandbox/i.test(String(error))) throw error;
    progress('Chromium’s process sandbox cannot start here, as is usual for root and in containers. Going on without it.');
    return launchChromium(options);
  }
}
