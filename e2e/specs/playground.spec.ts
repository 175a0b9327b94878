import { run } from '../../src/testing/frames.ts';
import { expect, test } from '../support/test.ts';

test('the playground works on any page: typing, options, fixes and disagreements', async ({ standIn, page, inspect }) => {
  await page.goto(`${standIn.origin}/plain`);
  const { panel, showTab, raw, directives, rejected, canvas, button } = await inspect();
  await showTab('Playground');
  const input = panel.getByRole('textbox');
  await input.pressSequentially('**MEDIA:/My Files/a.png**');
  await expect(rejected).toContainText('not first on its line');
  await button('Apply fix').click();
  await expect(input).toHaveValue('MEDIA:"/My Files/a.png"');
  await expect(directives).toContainText('accepted');
  const compared = panel.getByRole('region', { name: 'Releases compared' });
  await expect(compared).toContainText('All three releases agree');

  await input.fill('MEDIA:out/a.png\n[embed url="https://localhost/" /]');
  await expect(compared.getByRole('row', { name: /^Attachments/ }).getByRole('cell')).toHaveText(['none', 'none', 'out/a.png']);
  await panel.getByLabel('Release', { exact: true }).selectOption('2026.7.1');
  await expect(rejected).toContainText('Relative path is not shown');
  await expect(canvas).toContainText('External embed blocked');
  await panel.getByLabel('External embeds').check();
  await expect(button('Load it')).toBeVisible();
  await panel.getByLabel('Surface').selectOption('channel');
  await expect(canvas).toContainText('Embed where it is not read');

  await input.fill('{"message":"Sent by tool","mediaUrl":"http://localhost/a.png"}');
  await expect(raw).toContainText('Sent by tool');
  await expect(rejected).toContainText('hands structured references on');
  await input.fill('{"role":"assistant","content":[{"type":"present_view"}]}');
  await expect(canvas).toContainText('Retired present_view');
});

test('a turn opens in the playground', async ({ staged: { panel, button, send } }) => {
  send(run('r', '[embed ref="a"]'));
  await button('Open in playground').click();
  await button('Apply fix').click();
  await expect(panel.getByRole('textbox')).toHaveValue('[embed ref="a" /]');
});
