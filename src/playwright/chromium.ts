import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright';
import { findChromium } from './find-browser.ts';
import { buildOf } from './paths.ts';
import { until } from './wait.ts';

// Without this, Playwright does not list the DevTools window among its pages.
process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';

/** A name that tests map to loopback, to stand for a gateway on another host. */
export const NAMED_HOST = 'gateway.test';
const LOOPBACK_ONLY = `--host-resolver-rules=MAP ${NAMED_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;

/** Emulating a GPU for the page's animations takes the cores that the gateway needs. */
const NO_GPU = ['--disable-gpu', '--force-prefers-reduced-motion'];

export const newProfile = () => fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-profile-'));

/** Chromium with the built extension. Pass `extension: null` for the same browser without it. */
export async function launchChromium({
  extension = buildOf('chrome'),
  headless = true,
  dock = 'undocked',
  theme = 'default',
  profile,
  loopbackOnly = true,
  args = [],
  ...options
} = {}) {
  const folder = profile ?? newProfile();
  const preferences = path.join(folder, 'Default/Preferences');
  if (!fs.existsSync(preferences)) {
    fs.mkdirSync(path.dirname(preferences), { recursive: true });
    const devtools = { currentDockState: `"${dock}"`, 'ui-theme': `"${theme}"`, 'disable-locale-info-bar': 'true' };
    fs.writeFileSync(
      preferences,
      JSON.stringify({ devtools: { preferences: devtools }, extensions: { ui: { developer_mode: true } } }),
    );
  }
  const removeOwnProfile = () => {
    if (!profile) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const launching = chromium.launchPersistentContext(folder, {
    executablePath: findChromium(),
    headless,
    viewport: null,
    colorScheme: null,
    ignoreDefaultArgs: ['--disable-extensions', '--disable-back-forward-cache', '--hide-scrollbars'],
    args: [
      '--window-size=1400,900',
      ...(headless ? NO_GPU : []),
      ...(extension ? [`--load-extension=${extension}`] : []),
      ...(loopbackOnly ? [LOOPBACK_ONLY] : []),
      ...args,
    ],
    ...options,
  });
  launching.catch(removeOwnProfile);
  const context = await launching;
  const worker =
    extension && (context.serviceWorkers().find(isExtension) ?? (await context.waitForEvent('serviceworker', isExtension)));
  const extensionId = worker && new URL(worker.url()).host;

  /** Opens the real DevTools window on a page and shows our panel in it. */
  async function openPanel(page) {
    const known = new Set(context.pages());
    const session = await context.newCDPSession(page);
    const { targetInfo } = await session.send('Target.getTargetInfo');
    await session.detach();
    await (await context.browser().newBrowserCDPSession()).send('Target.openDevTools', { targetId: targetInfo.targetId });
    const devtools = await until('the DevTools window', () =>
      context.pages().find((other) => !known.has(other) && other.url().startsWith('devtools://')),
    );
    await devtools.locator('#tab-elements').waitFor();
    const show = async (id) => {
      const view = (await import('./ui/legacy/legacy.js')).InspectorView.InspectorView.instance();
      if (!view.hasPanel(id)) return false;
      await view.showPanel(id);
      view.closeDrawer();
      return true;
    };
    await until('the Rich Output tab', () => devtools.evaluate(show, `chrome-extension://${extensionId}RichOutput`));
    const panel = await until('the panel', () => devtools.frames().find((frame) => frame.url().endsWith('/panel.html')));
    await panel.getByRole('tablist').waitFor();
    return { devtools, panel };
  }

  return {
    context,
    extensionId,
    openPanel,
    /** Attached Playwright keeps the background alive, so it is stopped by force. Resolves once it has stopped. */
    async stopBackground(page) {
      const session = await context.newCDPSession(page);
      const stopped = new Promise((resolve) =>
        session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
          if (versions.some(({ scriptURL, runningStatus }) => scriptURL.includes(extensionId) && runningStatus === 'stopped'))
            resolve();
        }),
      );
      await session.send('ServiceWorker.enable');
      await session.send('ServiceWorker.stopAllWorkers');
      await stopped;
      await session.detach();
    },
    async close() {
      await context.close();
      removeOwnProfile();
    },
  };
}

const isExtension = (worker) => worker.url().endsWith('/background.js');
