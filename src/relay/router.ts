import browser, { type Runtime } from 'webextension-polyfill';
import { quietly } from '../page/channel.ts';
import { forwardFrameLoads } from './frame-loads.ts';
import type { FromPanel, ToBackground, ToBridge, ToPanel } from './messages.ts';
import { hasAccess, syncPageScripts } from './site-access.ts';

const isOwnPage = (sender?: Runtime.MessageSender) => sender?.url?.startsWith(browser.runtime.getURL('')) === true;

/** Joins a panel to the bridge in its tab. */
function route(panel: Runtime.Port): void {
  if (!isOwnPage(panel.sender)) return;
  let bridge: Runtime.Port | undefined;
  const tell = (message: unknown) => quietly(() => panel.postMessage(message));
  panel.onDisconnect.addListener(() => bridge?.disconnect());
  panel.onMessage.addListener((received) => {
    const message = received as FromPanel;
    if (message.type === 'attach') {
      bridge?.disconnect();
      bridge = browser.tabs.connect(message.tabId, { frameId: 0 });
      bridge.onMessage.addListener(tell);
      bridge.onDisconnect.addListener(async () => {
        // Reading it tells Chromium that a tab with no bridge was expected.
        void browser.runtime.lastError;
        const tab = await browser.tabs.get(message.tabId).catch(() => undefined);
        tell({ type: 'detached', access: await hasAccess(message.url), isLoading: tab?.status === 'loading' } satisfies ToPanel);
      });
    }
    quietly(() => bridge?.postMessage(message));
  });
}

async function handle(message: ToBackground, sender: Runtime.MessageSender): Promise<unknown> {
  if (message.type === 'load-recorder' && sender.tab?.id !== undefined) {
    await browser.scripting.executeScript({
      target: { tabId: sender.tab.id, frameIds: [sender.frameId ?? 0] },
      files: ['/recorder.js'],
      world: 'MAIN',
      injectImmediately: true,
    });
  }
  if (message.type === 'load-look' && sender.tab?.id !== undefined)
    await browser.scripting.executeScript({
      target: { tabId: sender.tab.id, allFrames: true },
      files: ['/look.js'],
      injectImmediately: true,
    });
  if (message.type === 'check-access') return hasAccess(sender.url ?? '');
  if (!isOwnPage(sender)) return;
  if (message.type === 'open-options') {
    await browser.tabs.create({
      url: `/options.html?${new URLSearchParams({ site: message.site, tab: String(message.tabId) })}`,
    });
  } else if (message.type === 'site-granted') {
    await syncPageScripts();
    if (message.tabId !== undefined) await browser.tabs.reload(message.tabId);
  }
}

/** A script that is in a page stays there. Without access a tab's address cannot be read, so each is told to ask for itself. */
async function stopRevokedTabs(): Promise<void> {
  for (const { id } of await browser.tabs.query({})) {
    if (id !== undefined)
      browser.tabs.sendMessage(id, { type: 'access-changed' } satisfies ToBridge, { frameId: 0 }).catch(() => {});
  }
}

/** The background only routes. It keeps nothing, since browsers stop it after 30 idle seconds. */
export function startRouter(): void {
  browser.runtime.onConnect.addListener(route);
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) =>
    handle(message as ToBackground, sender),
  );
  for (const event of [
    browser.permissions.onAdded,
    browser.permissions.onRemoved,
    browser.runtime.onInstalled,
    browser.runtime.onStartup,
  ]) {
    event.addListener(() => void syncPageScripts());
  }
  browser.permissions.onRemoved.addListener(() => void stopRevokedTabs());
  // An upgrade in place fires none of those, and leaves the last version's scripts registered.
  void syncPageScripts();
  forwardFrameLoads();
}
