import { expect, test } from '../support/test.ts';

const REPORT_URL = '/__openclaw__/canvas/documents/cv_report/index.html';

test('embeds: by ref, by url, missing, blocked, and a widget', async ({ live }) => {
  const { ask, panel, raw, directives, directive, rejected, canvas, documentBody, urlBody, findings, button } = live;

  await ask(
    `Two embeds.\n[embed ref="cv_status" title="Status" height="170" /]\n[embed url="${REPORT_URL}" title="Report" height="170" /]`,
  );
  await expect(raw).toContainText('From the model’s last message');
  await expect(raw.locator('.directive')).toHaveText([/ref="cv_status"/, /cv_report/]);
  await expect(directives.locator('.fate')).toHaveText(['shown', 'shown']);
  await expect(directive('cv_status').locator('.step[data-status="ok"]')).toHaveText([
    'written',
    'parsed',
    'gateway',
    'loaded',
    'shown',
  ]);
  await expect(documentBody(0)).toContainText(/Builds this week\s*Script ran/);
  await expect(urlBody(1)).toContainText(/Weekly report\s*Script ran/);
  await expect(canvas).toContainText('170 px · sandbox: allow-scripts');
  await button('Canvas JSON').first().click();
  await expect(canvas).toContainText('viewId: "cv_status"');
  await expect(rejected).toContainText('None');
  await expect(findings).toHaveCount(0);
  await panel.getByLabel('Visible').check();
  await expect(raw.locator('.source')).toHaveText('Two embeds.');

  await ask('Two more.\n[embed ref="cv_gone" /]\n[embed url="/reports/today.html" /]');
  await expect(raw).toContainText('cv_gone');
  await expect(directives.locator('.fate')).toHaveText(['failed', 'failed']);
  await expect(canvas.locator('.finding')).toHaveText([/Canvas document unavailable.*observed/, /address not allowed.*inferred/]);
  await expect(canvas.locator('iframe')).toHaveCount(0);
  await expect(rejected).toContainText('None');

  const widget_code = '<p id="n"></p><script>n.textContent = "Widget " + 6 * 7</script>';
  await ask({ tools: [{ name: 'show_widget', args: { title: 'Answer', widget_code } }] }, 'The widget is above.');
  await expect(raw).toContainText('The widget is above.');
  await expect(directive('Answer')).toContainText('shown');
  await expect(documentBody()).toContainText('Widget 42');
  await expect(rejected).toContainText('None');
  await expect(findings).toHaveCount(0);
});

test('attachments and tags: delivered, missing, http:, ../, reply and voice', async ({ live }) => {
  const { ask, raw, directives, directive, rejected, canvas } = live;

  await live.chat.send(
    'say [[reply_to_current]] Files.\nMEDIA:out/chart.png\nMEDIA:out/nope.png\nMEDIA:http://127.0.0.1:9/x.png\nMEDIA:../up.png',
  );
  await expect(raw.locator('.directive')).toHaveText([
    'MEDIA:out/chart.png',
    'MEDIA:out/nope.png',
    'MEDIA:http://127.0.0.1:9/x.png',
    'MEDIA:../up.png',
  ]);
  await expect(directives.locator('.fate')).toHaveText(['applied', 'delivered', 'rejected', 'rejected', 'rejected']);
  await expect(directive('[[reply_to_current]]')).toContainText('The gateway removed this tag');
  await expect(directive('out/chart.png').getByRole('img', { name: 'chart.png' })).toHaveJSProperty('naturalWidth', 128);
  await expect(rejected.locator('.finding')).toHaveText([
    /File not found.*observed/,
    /Not https.*inferred/,
    /Loopback host/,
    /Path contains.*vanishes/,
  ]);
  await expect(canvas).toContainText('No embeds');

  await directive('out/nope.png').hover();
  await expect(raw.locator('[data-pointed="true"]')).toHaveText('MEDIA:out/nope.png');
  await raw.getByText('MEDIA:../up.png').hover();
  await expect(directives.locator('[data-pointed="true"]')).toContainText('../up.png');

  await ask('[[audio_as_voice]] Listen.\nMEDIA:out/note.wav');
  await expect(raw).toContainText('MEDIA:out/note.wav');
  await expect(directives.locator('.item-head')).toHaveText([/audio_as_voice.*applied/, /note\.wav.*delivered/]);
  await expect(directives.locator('audio')).toHaveJSProperty('duration', 1);
  await expect(rejected).toContainText('None');
});
