import { captureText, exportAll } from '../../src/files/write/export-capture.ts';
import { fixture, fixturePath } from '../../src/testing/fixtures.ts';
import { run } from '../../src/testing/frames.ts';
import { Traffic } from '../../src/testing/traffic.ts';
import { expect, test } from '../support/test.ts';

const drop = (panel, name, content) =>
  panel.evaluate(
    ([fileName, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, content],
  );

test('a HAR opens by button and a capture by drop; neither runs or fetches anything unasked', async ({ staged, context }) => {
  const { panel, rows, button, rejected, directives, send } = staged;
  send(run('live', 'Live reply'));
  const requests = [];
  context.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));

  await panel.locator('input[type=file]').setInputFiles(fixturePath('control-ui-2026.9.6.har'));
  await expect(panel.locator('.connection')).toContainText('OpenClaw 2026.9.6 · control-ui-2026.9.6.har');
  await expect(directives).toContainText('delivered');
  await expect(panel.locator('iframe, img, audio')).toHaveCount(0);

  await drop(panel, 'capture.json', fixture('capture-v1.json').toString());
  await expect(rejected).toContainText('out/nope.png');
  await expect(panel.locator('.connection')).toContainText('capture.json');
  await expect(button('Show the document')).toBeVisible();
  await expect(panel.locator('iframe, img, audio')).toHaveCount(0);
  expect(requests).toEqual([]);

  await button('Close the file').click();
  await expect(rows).toHaveText([/Live reply/]);
});

test('a file that cannot be opened names the cause and leaves the log alone', async ({ staged: { panel, rows, send } }) => {
  send(run('live', 'Live reply'));
  const [har, capture] = ['control-ui-2026.5.7.har', 'capture-v1.json'].map((name) => fixture(name).toString());
  for (const [content, cause] of [
    [har.replaceAll('_webSocketMessages', 'other'), 'no WebSocket messages'],
    [har.slice(0, 9000), 'cut short'],
    ['{"hello":1}', 'neither a HAR file nor'],
    [capture.replace('"version":1', '"version":9'), 'format version 9'],
  ]) {
    await drop(panel, 'file.json', content);
    await expect(panel.getByRole('alert')).toContainText(cause);
    await expect(rows).toHaveText([/Live reply/]);
  }
});

test('a file’s turn in the playground asks nothing of the live gateway, even once the file is closed', async ({
  staged,
  standIn,
}) => {
  const { panel, button, urlBody } = staged;
  const route = '/__openclaw__/canvas/from-file';
  standIn.serve(route, 'Loaded on a click');
  await drop(panel, 'capture.json', captureText(exportAll(new Traffic().frames(run('r', `[embed url="${route}" /]`)).events)));
  await expect(panel.locator('.connection')).toContainText('capture.json');
  await button('Open in playground').click();
  await button('Close the file').click();
  await expect(button('Load it')).toBeVisible();
  expect(standIn.requests).not.toContain(route);
  await button('Load it').click();
  await expect(urlBody()).toHaveText('Loaded on a click');
});
