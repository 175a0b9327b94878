import { agent, assistant, run, stored } from '../../src/testing/frames.ts';
import { expect, test } from '../support/test.ts';

test('the playground works on any page: typing, options, fixes and disagreements', async ({ standIn, page, inspect }) => {
  await page.goto(`${standIn.origin}/plain`);
  const { panel, showTab, raw, directives, rejected, canvas, button } = await inspect();
  await showTab('Playground');
  const input = panel.getByRole('textbox');
  await input.pressSequentially('**MEDIA:/My Files/a.png**');
  await expect(rejected).toContainText('not first on its line');
  await expect(input.locator('.cm-lintRange-error')).toHaveText('MEDIA:/My Files/a.png');
  await button('Apply fix').click();
  await expect(input).toHaveText('MEDIA:"/My Files/a.png"');
  await expect(directives).toContainText('accepted');
  const compared = panel.getByRole('region', { name: 'Releases compared' });
  await expect(compared).toContainText('All releases agree');

  await input.fill(`${'Words. '.repeat(100)}\n\`\`\`\n        indented\n\`\`\`\nMEDIA:/a.png`);
  await panel.getByLabel('Surface').selectOption('channel');
  await expect(compared.getByRole('columnheader')).toHaveText(['Differs in', '2026.5.2 to 2026.7.35', '2026.8.1 to 2026.11.12']);
  await expect(compared.locator('del')).toContainText('·······');
  await panel.getByLabel('Surface').selectOption('control-ui');

  await input.fill('MEDIA:out/a.png\n[embed url="https://localhost/" /]');
  await expect(compared.getByRole('row', { name: /^Attachments/ }).getByRole('cell')).toHaveText(['none', 'none', 'out/a.png']);
  await expect(compared.getByRole('row', { name: /^Problems/ }).getByRole('cell')).toContainText([
    'shown-as-text',
    'left-to-gateway',
  ]);
  await panel.getByLabel('Release', { exact: true }).selectOption('2026.7.1');
  await expect(rejected).toContainText('Relative path is not shown');
  await expect(canvas).toContainText('External embed blocked');
  await panel.getByLabel('External embeds').check();
  await expect(button('Load it')).toBeVisible();
  await panel.getByLabel('Surface').selectOption('channel');
  await expect(canvas).toContainText('Embed in a place that OpenClaw ignores');

  await input.fill('{"message":"Sent by tool","mediaUrl":"http://localhost/a.png"}');
  await expect(raw).toContainText('Sent by tool');
  await expect(rejected).toContainText('does not check references');
  await input.fill('{"role":"assistant","content":[{"type":"present_view"}]}');
  await expect(canvas).toContainText('Retired present_view');
  await expect(panel.getByLabel('Surface')).toBeDisabled();

  const frame = (text) => `{"event":"chat", "payload":{"seq":7,"message":{"role":"assistant","content":"\\u00e9\\n${text}"}}}`;
  await input.fill(frame('[embed ref=a /]'));
  await button('Apply fix').click();
  await expect(input).toHaveText(frame('[embed ref=\\"a\\" /]'));

  await input.fill(`${'A long text. '.repeat(2000)}\nMEDIA:../end.png`);
  await panel.getByLabel('Surface').selectOption('control-ui');
  await expect(rejected).toContainText('../end.png');
});

test('a turn opens with its tags and its tools’ files, and every change can be undone', async ({ staged }) => {
  const { panel, devtools, button, send, showTab, directives, rows } = staged;
  await showTab('Playground');
  const input = panel.getByRole('textbox');
  await input.pressSequentially('My draft');
  send(
    agent('r', 'tool', { phase: 'start', name: 'message', toolCallId: 'c', args: { action: 'send', media: '/w/sent.png' } }),
    stored(assistant('r', '[embed ref="a"]', { openclawDelivery: { replyToCurrent: true } })),
    run('r', '[embed ref="a"]'),
  );
  await expect(rows).toHaveCount(1);
  await devtools.keyboard.press('Control+k');
  await showTab('Inspect');
  await button('Open in playground').click();
  await expect(input).toBeFocused();
  await expect(directives.locator('.item-head')).toHaveText([/reply_to_current/, /embed/, /sent\.png/]);
  await button('Apply fix').click();
  await expect(input).toHaveText('[[reply_to_current]][embed ref="a" /]');
  await devtools.keyboard.press('Control+z');
  await expect(input).toHaveText('[[reply_to_current]][embed ref="a"]');
  await devtools.keyboard.press('Control+z');
  await expect(input).toHaveText('My draft');
  await expect(directives.locator('.item')).toHaveCount(0);
  await expect(rows).toHaveCount(1);

  const [sent, surface] = [directives.locator('.item', { hasText: 'sent.png' }), panel.getByLabel('Surface')];
  await devtools.keyboard.press('Control+Shift+Z');
  await expect(sent).toHaveCount(1);
  await surface.selectOption('telegram');
  await input.press('Control+a');
  await devtools.keyboard.insertText('Other words');
  await expect(sent).toHaveCount(0);
  await devtools.keyboard.press('Control+z');
  await expect(sent).toHaveCount(1);
  await expect(surface).toHaveValue('telegram');
  await devtools.keyboard.press('Control+z');
  await expect(surface).toHaveValue('control-ui');
});

for (const [place, locate] of [
  ['the filter', ({ panel }) => panel.getByLabel('Filter')],
  ['DevTools’ own tabs', ({ devtools }) => devtools.getByRole('tab', { name: 'Rich Output' })],
])
  test(`an editor that loads late leaves the focus in ${place}`, async ({ staged }) => {
    const { panel, button, send, rows } = staged;
    send(run('r', 'A reply'));
    await expect(rows).toHaveCount(1);
    await locate(staged).focus();
    // A click that moves no focus stands for a user who has moved on before the editor is there.
    await button('Open in playground').dispatchEvent('click');
    await expect(panel.locator('.editor').getByRole('textbox')).toHaveText('A reply');
    await expect(locate(staged)).toBeFocused();
  });
