import { stopBackground } from '../support/browser.ts';
import { asker, expect, test } from '../support/test.ts';

test('DevTools opened late shows what came before; a reload shows it from history', async ({ chat, page, inspect }) => {
  await asker(chat)('Early.\n[embed ref="cv_status" /]\nMEDIA:out/nope.png');
  await expect(page.locator('.chat-assistant-attachment-card')).toContainText('File not found');
  const { panel, rows, raw, directives, rejected, documentBody } = await inspect();
  const expectTurn = async (source) => {
    await expect(raw).toContainText(`From ${source}`);
    await expect(rows).toHaveText([/Early/]);
    await expect(directives.locator('.fate')).toHaveText(['shown', 'rejected']);
    await expect(rejected).toContainText('File not found');
    await expect(documentBody()).toContainText('Script ran');
  };
  await expectTurn('the model’s last message');
  expect(await page.evaluate(() => window.__richOutput.normalize('MEDIA:../a.png').problems[0].code)).toBe(
    'media/path-traversal',
  );

  await panel.getByLabel('Preserve log').uncheck();
  await page.reload();
  await expectTurn('history');
});

test('a turn is live while it streams, and survives a stopped background and a reload', async ({ page, live }) => {
  const { ask, rows, raw, directives, rejected, documentBody } = live;
  const hold = () => Promise.withResolvers();

  const first = hold();
  const firstTurn = ask({ text: 'First half.\nSecond half.\n[embed ref="cv_status" /]\nMEDIA:../a.png', held: first.promise });
  await expect(raw).toContainText(/First half\.\s*From the stream/);
  await stopBackground(page);
  first.resolve();
  await firstTurn;
  await expect(raw).toContainText(/Second half.*From the model’s last message/s);
  await expect(directives.locator('.fate')).toHaveText(['shown', 'rejected']);
  await expect(rejected).toContainText('../a.png');
  await expect(documentBody()).toContainText('Script ran');

  const second = hold();
  const secondTurn = ask({ text: 'Before the reload.\nAfter the reload.', held: second.promise });
  await expect(raw).toContainText('Before the reload.');
  await page.reload();
  await expect(page.locator('.chat-group.assistant').last()).toContainText('Before the reload.');
  second.resolve();
  await secondTurn;
  await expect(raw.locator('.line')).toHaveText(['Before the reload.', 'After the reload.']);
  await expect(rows).toHaveText([/First half/, /Before the reload/]);
});
