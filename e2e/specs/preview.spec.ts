import { run } from '../../src/testing/frames.ts';
import { startStandIn } from '../support/stand-in.ts';
import { expect, test } from '../support/test.ts';

test('reload, widths, sandbox modes, source, and trouble from inside the document', async ({ staged, standIn }) => {
  const { panel, canvas, button, documentBody, send } = staged;
  const html = (word) =>
    `<p id="p">${word} static</p><script src="${standIn.origin}/plot.js"></script><script>p.textContent = "${word} scripted"; missing()</script>`;
  standIn.documents.set('cv', html('First'));
  send(run('r', '[embed ref="cv" /]'));
  await button('Load from the gateway').click();
  await expect(documentBody()).toContainText('First scripted');
  await expect(canvas).toContainText('Script error: Uncaught ReferenceError: missing is not defined');
  await expect(canvas).toContainText(/Blocked by the widget policy \(script-src-elem\): .*plot\.js/);

  standIn.documents.set('cv', html('Second'));
  await button('Reload preview').click();
  await expect(documentBody()).toContainText('Second scripted');
  await panel.getByLabel('Width').selectOption('768 px');
  await expect.poll(() => documentBody().evaluate(() => innerWidth)).toBe(768);
  await panel.getByLabel('Sandbox mode').selectOption('strict');
  await expect(documentBody().locator('p')).toHaveText('Second static');
  await button('View source').click();
  await expect(canvas.locator('pre')).toHaveText(html('Second'));
  expect(standIn.requests).not.toContain('/plot.js');
});

test('an external embed loads only on a click', async ({ own, page, inspect }) => {
  const standIn = await own(startStandIn({ config: { allowExternalEmbedUrls: true } }));
  standIn.serve('/outside', 'Outside page');
  const { send } = await standIn.connection(() => page.goto(standIn.origin));
  const { button, urlBody } = await inspect();
  send(run('r', `[embed url="${standIn.origin}/outside" /]`));
  await expect(button('Load it')).toBeVisible();
  expect(standIn.requests).not.toContain('/outside');
  await button('Load it').click();
  await expect(urlBody()).toHaveText('Outside page');
});
