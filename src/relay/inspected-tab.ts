import browser from 'webextension-polyfill';
import type { ToBackground } from './messages.ts';

const tell = (message: ToBackground) => browser.runtime.sendMessage(message);

export async function inspectedUrl(): Promise<string> {
  try {
    // Chromium gives the value, Firefox a pair of value and error. A page cannot fake its own location.
    const answer = browser.devtools.inspectedWindow.eval('location.origin');
    const origin: unknown = [await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, 500))])].flat()[0];
    return typeof origin === 'string' ? origin : '';
  } catch {
    return '';
  }
}

export function reloadInspected(): void {
  browser.devtools.inspectedWindow.reload({});
}

/** Asks for one site and reloads the tab. Call it from a click. Resolves to false if the user declines. */
export async function enableSite(site: string, tabId = browser.devtools.inspectedWindow.tabId): Promise<boolean> {
  // Firefox gives DevTools pages no permissions API, so the click has to happen in the options page.
  if (!browser.permissions) {
    await tell({ type: 'open-options', site, tabId });
    return true;
  }
  const granted = await browser.permissions.request({ origins: [site] });
  if (granted) await tell({ type: 'site-granted', tabId });
  return granted;
}
