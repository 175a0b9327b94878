import browser from 'webextension-polyfill';
import { LOOPBACK, PAGE_SCRIPTS, sitePattern } from './sites.ts';

/** The sites that the user has enabled. The browser's own list of grants is the only record. */
export async function enabledSites(): Promise<string[]> {
  const { origins = [] } = await browser.permissions.getAll();
  return origins.filter((origin) => !LOOPBACK.includes(origin)).sort();
}

export async function hasAccess(address: string): Promise<boolean> {
  const pattern = sitePattern(address);
  return pattern !== undefined && browser.permissions.contains({ origins: [pattern] });
}

async function register(): Promise<void> {
  const matches = await enabledSites();
  const registered = await browser.scripting.getRegisteredContentScripts();
  if (
    registered
      .map(({ id }) => id)
      .sort()
      .join() ===
      PAGE_SCRIPTS.map(({ file }) => file)
        .sort()
        .join() &&
    registered.every((script) => script.matches?.toSorted().join() === matches.join())
  )
    return;
  await browser.scripting.unregisterContentScripts();
  if (!matches.length) return;
  await browser.scripting.registerContentScripts(
    PAGE_SCRIPTS.map(({ file, world, inIframes }) => ({
      allFrames: inIframes,
      matchOriginAsFallback: inIframes,
      id: file,
      js: [file],
      world,
      matches,
      excludeMatches: LOOPBACK,
      runAt: 'document_start',
    })),
  );
}

let registering: Promise<void> = Promise.resolve();

/** Makes the page scripts run on exactly the enabled sites. Calls take turns, since an id cannot be registered twice. */
export function syncPageScripts(): Promise<void> {
  registering = registering.then(register, register);
  return registering;
}
