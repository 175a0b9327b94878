import { expect, test } from '../support/test.ts';

test('“Reveal in page” scrolls to a reply that the page has not drawn', async ({ page, live: { ask, rows, button } }) => {
  const lines = Array.from({ length: 60 }, (_, line) => `Line ${line}.`).join('\n\n');
  await ask('The oldest reply.');
  const oldest = page.locator('.chat-bubble', { hasText: 'The oldest reply.' });
  await expect(oldest).toBeVisible();
  for (let turn = 0; turn < 10; turn++) await ask(`Reply ${turn}.\n\n${lines}`);
  await expect(oldest).toHaveCount(0);

  await rows.filter({ hasText: 'The oldest reply.' }).click();
  await button('Reveal in page').click();
  await expect(oldest).toBeInViewport();
});
