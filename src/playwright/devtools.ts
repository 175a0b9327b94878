import type { BrowserContext, Frame, Page } from '@playwright/test';
import { until } from './wait.ts';

/** Runs in the DevTools window. It is text because no bundler may touch its import. */
const SHOW_PANEL = `(async () => {
  const view = (await import('./ui/legacy/legacy.js')).InspectorView.InspectorView.instance();
  const id = view.tabbedPane.tabIds().find((id) => /^chrome-extension:.*RichOutput$/.test(id));
  if (!id) return false;
  await view.showPanel(id);
  view.closeDrawer();
  return true;
})()`;

async function openDevTools(context: BrowserContext, page: Page): Promise<Page> {
  const known = new Set(context.pages());
  const session = await context.newCDPSession(page);
  const { targetInfo } = await session.send('Target.getTargetInfo');
  await session.detach();
  // Playwright lists a DevTools window among its pages only while this undocumented variable is set.
  const before = process.env.PW_CHROMIUM_ATTACH_TO_OTHER;
  process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';
  try {
    const browser = await context.browser()?.newBrowserCDPSession();
    await browser?.send('Target.openDevTools', { targetId: targetInfo.targetId });
    await browser?.detach();
    return await until('the DevTools window', () =>
      context.pages().find((other) => !known.has(other) && other.url().startsWith('devtools://')),
    );
  } finally {
    if (before === undefined) delete process.env.PW_CHROMIUM_ATTACH_TO_OTHER;
    else process.env.PW_CHROMIUM_ATTACH_TO_OTHER = before;
  }
}

/** Opens the real DevTools window on a page, and gives our panel's frame in it. */
export async function openPanel(page: Page): Promise<Frame> {
  const devtools = await openDevTools(page.context(), page);
  // Asked for any sooner, DevTools' view fails for good.
  await devtools.locator('#tab-elements').waitFor();
  await until('the Rich Output tab', () => devtools.evaluate(SHOW_PANEL));
  const panel = await until('the panel', () => devtools.frames().find((frame) => frame.url().endsWith('/panel.html')));
  await panel.getByRole('tablist').waitFor();
  return panel;
}
