import { installPinned } from '../support/pinned-release.ts';
import { expect, OPENCLAW, test } from '../support/test.ts';

for (const release of ['2026.7.1', '2026.5.7']) {
  test.describe(() => {
    test.use({ openclaw: { ...OPENCLAW, release, config: {} } });
    test.beforeAll(() => {
      test.setTimeout(900_000);
      installPinned(release);
    });
    test(`the main path on ${release}`, async ({ gateway, page, live }) => {
      const { ask, panel, rows, raw, directive, rejected, canvas, findings, urlBody, button, showTab } = live;
      await expect(panel.locator('.connection')).toHaveText(`OpenClaw ${release} · connected`);

      await ask('[[reply_to:42]] Status.\n[embed ref="cv_status" title="Status" /]\nDone.');
      await expect(raw).toContainText(/From (?:the stored message|history)/);
      await expect(directive('cv_status').locator('.step[data-status="ok"]')).toHaveText([
        'written',
        'parsed',
        'loaded',
        'shown',
      ]);
      await expect(urlBody()).toContainText('Script ran');
      await expect(findings).toHaveCount(0);
      await button('Ask for the stored text').click();
      await expect(raw).toContainText(/\[\[reply_to:42\]\] Status.*Exactly what the model wrote/s);
      await showTab('Journey');
      await expect(panel.locator('.verdict')).toContainText('Neither the gateway nor the page');
      await showTab('Inspect');

      await ask(
        `Files.\nMEDIA:${gateway.workspace}/out/chart.png\nMEDIA:out/nope.png\nMEDIA:http://127.0.0.1:9/x.png\n[embed ref="cv_gone" /]`,
      );
      const expectFiles = async () => {
        await expect(directive('chart.png').locator('.fate')).toHaveText('delivered');
        await expect(directive('chart.png').locator('img')).toHaveJSProperty('naturalWidth', 128);
        await expect(rejected).toContainText(/Relative path is not shown.*Not https.*Loopback host/s);
        await expect(canvas).toContainText(/Not found.*404/s);
        await expect(rows).toHaveCount(2);
      };
      await expectFiles();
      await panel.getByLabel('Preserve log').uncheck();
      await page.reload();
      await expect(raw).toContainText('From history');
      await expectFiles();
    });
  });
}
