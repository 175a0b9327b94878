import type { Page } from '@playwright/test';
import { SELECTORS } from '../openclaw/selectors.ts';
import { chatOf } from './composer.ts';

const HEIGHT = 900;
const TALLEST = 8400;
const MARGIN = 12;

const threadOf = (page: Page) => chatOf(page).locator(SELECTORS.thread).first();

/** Sizes the window so that the conversation, without the sidebar beside it, has a width. */
export async function fitConversation(page: Page, width: number): Promise<void> {
  for (let [tries, outer] = [0, width]; tries < 3; tries++) {
    await page.setViewportSize({ width: outer, height: HEIGHT });
    await drawn(page);
    const lack = Math.round(width - ((await threadOf(page).boundingBox())?.width ?? width));
    if (lack < 40) return;
    outer += lack;
  }
}

const drawn = (page: Page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/** From below the last prompt that has an answer to the end of that answer. This runs in the page. */
function replyBox(thread: Element, { group, promptGroup, bubble }: typeof SELECTORS) {
  const groups = [...thread.querySelectorAll(group)];
  const last = groups.findLastIndex((each) => !each.matches(promptGroup) && each.querySelector(bubble));
  const first = groups.findLastIndex((each, at) => at < last && each.matches(promptGroup)) + 1;
  const frame = thread.getBoundingClientRect();
  const [top, bottom] = [
    groups[first]?.getBoundingClientRect().top ?? frame.top,
    groups[last]?.getBoundingClientRect().bottom ?? frame.bottom,
  ];
  return { x: frame.left, width: frame.width, top, bottom, room: frame.height, above: frame.top - top };
}

/** Saves the newest reply as the page draws it. The window grows for one that is taller than it. */
export async function saveReply(page: Page, file: string, width?: number): Promise<void> {
  const thread = threadOf(page);
  const measure = () => thread.evaluate(replyBox, SELECTORS);
  const viewport = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  const { top, bottom, room } = await measure();
  // The page fades the edges of the conversation, and its composer covers some of it.
  const lack = Math.ceil(bottom - top + 300 - room);
  if (lack > 0) await page.setViewportSize({ ...viewport, height: Math.min(TALLEST, viewport.height + lack) });
  await drawn(page);
  await thread.evaluate((element, by) => element.scrollBy({ top: by, behavior: 'instant' }), -(await measure()).above - 80);
  await drawn(page);
  const box = await measure();
  const across = width ?? box.width;
  const x = Math.max(0, Math.min(box.x, viewport.width - across));
  await page.screenshot({
    path: file,
    type: 'png',
    clip: { x, width: across, y: box.top - MARGIN, height: box.bottom - box.top + 2 * MARGIN },
  });
  if (lack > 0) await page.setViewportSize(viewport);
}
