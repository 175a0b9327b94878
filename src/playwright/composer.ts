import { until } from './wait.ts';

export const COMPOSER = '.agent-chat__composer-combobox textarea, .agent-chat__input textarea';

/** Sends a message in the real Control UI, once it is ready for one. */
export async function sendMessage(page, text) {
  const composer = page.locator(COMPOSER).first();
  await composer.waitFor({ timeout: 120_000 });
  await until('the last run to end', async () => !(await page.locator('.chat-send-btn--stop').count()));
  await composer.fill(text);
  // Enter would pick from the command menu that a closing " /]" opens.
  await page
    .locator('.chat-send-btn:not(.chat-send-btn--stop)')
    .and(page.getByRole('button', { name: /^send/i }))
    .click({ timeout: 120_000 });
  await until('the message to be sent', async () => (await composer.inputValue()) === '');
}
