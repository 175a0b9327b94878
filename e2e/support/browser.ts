import { launchChromium, loopbackOnly, NO_GPU } from '../../src/playwright/chromium.ts';

/** A name for loopback on which the extension is not enabled from the start. */
export const NAMED_HOST = 'gateway.test';

export const BROWSER_ARGS = [loopbackOnly(NAMED_HOST), ...NO_GPU];

/** A browser besides the test's own. */
export const launchBrowser = (options) => launchChromium({ args: BROWSER_ARGS, ...options });

/** Attached Playwright keeps the background alive, so it is stopped by force. Resolves once it has stopped. */
export async function stopBackground(page) {
  const session = await page.context().newCDPSession(page);
  const isStopped = ({ scriptURL, runningStatus }) => scriptURL.endsWith('/background.js') && runningStatus === 'stopped';
  const stopped = new Promise((resolve) =>
    session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => versions.some(isStopped) && resolve()),
  );
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await stopped;
  await session.detach();
}

/** Whether the browser has run a content script of an extension in a page. */
export async function hasContentScript(page, extensionId) {
  const session = await page.context().newCDPSession(page);
  const origins = [];
  session.on('Runtime.executionContextCreated', ({ context }) => origins.push(context.origin));
  await session.send('Runtime.enable');
  await session.detach();
  return origins.includes(`chrome-extension://${extensionId}`);
}
