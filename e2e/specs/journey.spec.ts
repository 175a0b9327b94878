import { expect, test } from '../support/test.ts';

test('a clean turn has no finding, and its journey holds across a reload and a gateway restart @long', async ({
  gateway,
  page,
  live,
}) => {
  const { ask, panel, rows, raw, directives, findings, showTab, urlBody } = live;
  const held = Promise.withResolvers();
  const turn = ask({
    text: 'One.\nTwo.\n[embed url="/__openclaw__/canvas/documents/cv_report/index.html" /]\nMEDIA:out/chart.png',
    held: held.promise,
  });
  await expect(raw).toContainText('One.');
  held.resolve();
  await turn;
  const expectClean = async () => {
    await showTab('Inspect');
    await expect(directives.locator('.fate')).toHaveText(['shown', 'delivered']);
    await expect(urlBody()).toContainText('Script ran');
    await expect(findings).toHaveCount(0);
    await expect(rows).toHaveCount(1);
    await showTab('Journey');
    await expect(panel.locator('.verdict')).toContainText('Neither the gateway nor the page');
    await expect
      .poll(async () => (await panel.locator('.journey h2').allTextContents()).sort())
      .toEqual(['History', 'The live reply', 'The model’s last message', 'The page', 'The stored message', 'The stream']);
  };
  await expectClean();
  await expect(panel.locator('.journey ins').filter({ hasText: 'MEDIA:out/chart.png' }).first()).toBeVisible();
  await expect(panel.locator('.journey li').last().locator('.parts')).toContainText(/image chart\.png.*embed/);
  await panel.getByRole('slider').press('Home');
  await expect(panel.locator('.journey .diff').first()).toHaveText('One.');

  await page.reload();
  await expect(page.locator('img.chat-message-image')).toBeVisible();
  await expectClean();

  await Promise.all([gateway.restart(), expect(panel.locator('.connection')).toContainText('not connected')]);
  await expect(panel.locator('.connection')).toContainText('· connected', { timeout: 120_000 });
  await expectClean();
  await ask('Back again.');
  await expect(rows).toHaveText([/One/, /Back again/]);
});

test('on a click the panel asks the real gateway, reveals the bubble, and lists the frames', async ({ gateway, page, live }) => {
  const { ask, panel, raw, button, showTab, frameRows, documentBody, urlBody, copied } = live;
  await ask('Stored words.');
  await expect(raw).toContainText('From the model’s last message');
  await expect(page.locator('.chat-group.assistant [data-entry-id]')).toBeVisible();

  const outlined = page.waitForFunction(
    () => document.getAnimations().find(({ id }) => id === 'rich-output-reveal')?.effect.target.textContent,
  );
  await button('Reveal in page').click();
  expect(await (await outlined).jsonValue()).toContain('Stored words.');

  await button('Ask for the stored text').click();
  await showTab('Journey');
  await expect(panel.locator('.journey h2').filter({ hasText: 'The stored text' })).toBeVisible();

  await showTab('Frames');
  await frameRows.filter({ hasText: 'chat.send' }).first().click();
  const details = panel.getByRole('region', { name: 'Frame details' });
  await expect(details.locator('h2')).toHaveText([/Request/, /Response.*ms/]);
  expect(await copied(() => button('Copy method').click())).toBe('chat.send');
  await details.getByRole('button', { name: /^params/ }).click();
  await expect(details).not.toContainText('idempotencyKey');
  await panel.getByLabel('Frames of').selectOption('all');
  await panel.getByLabel('Search frames').fill('hello-ok');
  await frameRows.first().click();
  await expect(details).toContainText('token: "[removed]"');
  await expect(details).toContainText(/__openclaw__\/cap\/•+"/);
  await expect(details).not.toContainText(gateway.token);

  await showTab('Journey');
  await panel.locator('.journey li').filter({ hasText: 'The model’s last message' }).first().getByText('Show frame').click();
  await expect(panel.getByLabel('Search frames')).toHaveValue('');
  await expect(details).toContainText('Stored words.');

  await showTab('Playground');
  await panel
    .getByRole('textbox')
    .fill('[embed url="/__openclaw__/canvas/documents/cv_report/index.html" /] [embed ref="cv_status" /]');
  await expect(urlBody(0)).toContainText('Weekly report');
  await button('Load from the gateway').click();
  await expect(documentBody(1)).toContainText('Builds this week');
});
