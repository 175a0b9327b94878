import type { Locator, Page } from '@playwright/test';
import { SELECTORS } from '../openclaw/selectors.ts';
import { until } from './wait.ts';

const LONGEST_WAIT = 120_000;
const PRESS_AGAIN_AFTER = 5000;

/**
 * The pane that has the focus, or the whole app in a release that has no panes.
 * A pane that is being left turns inert before it loses the focus, and stays in the page.
 */
export const chatOf = (page: Page): Locator =>
  page.locator(`${SELECTORS.activePane}:not([inert]), ${SELECTORS.app}:not(:has(${SELECTORS.activePane}))`).last();

const composerOf = (page: Page): Locator => chatOf(page).locator(SELECTORS.composer).first();

/** Waits until the Control UI shows its chat, and signs in on the way if there is a password. */
export async function awaitChat(page: Page, password?: string): Promise<void> {
  if (password) {
    await page.locator(SELECTORS.password).last().fill(password, { timeout: LONGEST_WAIT });
    await page.locator(SELECTORS.signIn).click();
  }
  await chatOf(page).locator(SELECTORS.loaded).first().waitFor({ timeout: LONGEST_WAIT });
}

/** Fills the composer once the chat is ready for a message, and gives it back. `steers`: a run may be going on. */
export async function writeDraft(page: Page, text: string, steers = false): Promise<Locator> {
  const composer = composerOf(page);
  const idle = steers || chatOf(page).locator(SELECTORS.stop).first().waitFor({ state: 'detached', timeout: LONGEST_WAIT });
  await Promise.all([awaitChat(page), idle]);
  await composer.fill(text, { timeout: LONGEST_WAIT });
  return composer;
}

/** Enter would pick from the command menu that a closing " /]" opens, and a real click waits for animations to end. */
export async function pressSend(page: Page): Promise<void> {
  await chatOf(page).locator(SELECTORS.send).first().dispatchEvent('click', {}, { timeout: LONGEST_WAIT });
}

/** Sends a message in the real Control UI, once it is ready for one. `steers`: it is meant for the run that is going on. */
export async function sendMessage(page: Page, text: string, steers = false): Promise<void> {
  const composer = await writeDraft(page, text, steers);
  await pressSend(page);
  // A page that shows its cached chat can ignore Send while it connects. It keeps the draft then, and never sends one twice at once.
  let pressedAt = Date.now();
  await until('the message to be sent', async () => {
    if ((await composer.inputValue()) !== text) return true;
    if (Date.now() < pressedAt + PRESS_AGAIN_AFTER) return false;
    pressedAt = Date.now();
    // The button goes once the draft has, so this does not wait for it.
    await chatOf(page)
      .locator(SELECTORS.send)
      .evaluateAll(([button]) => button?.dispatchEvent(new MouseEvent('click', { bubbles: true })));
    return false;
  });
}

/**
 * 2026.9.6 queues a message that is sent while it loads history, and leaves it there if that load was outdated.
 * Leaving the message's editor makes the page go through its queue again, which can neither lose nor double it.
 */
export async function stirQueue(page: Page): Promise<void> {
  const chat = chatOf(page);
  // The message can leave the queue at any moment, so these do not wait for their element.
  await chat
    .filter({ hasNot: page.locator(SELECTORS.stop) })
    .locator(SELECTORS.queued)
    .evaluateAll(([message]) => {
      message?.dispatchEvent(new MouseEvent('click', { detail: 1 }));
      message?.dispatchEvent(new MouseEvent('dblclick', { detail: 2 }));
    });
  await chat.locator(SELECTORS.cancelEdit).evaluateAll(([button]) => button?.dispatchEvent(new MouseEvent('click')));
}

/** The page can stop following a chat that grows fast, and it loads only what is on screen. */
export async function scrollToNewest(page: Page): Promise<void> {
  await chatOf(page)
    .locator(SELECTORS.thread)
    .evaluateAll(([thread]) => thread?.scrollTo({ top: thread.scrollHeight }));
}
