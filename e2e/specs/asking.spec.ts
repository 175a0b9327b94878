import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PICTURE } from '../remedies/files.ts';
import { ROOT } from '../support/paths.ts';
import { startProxy } from '../support/proxy.ts';
import { test as base, expect, OPENCLAW } from '../support/test.ts';

const test = base.extend({
  /** What the proxy does, and the methods that the page's socket has sent. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  wire: ({}, use) => {
    const sent = [];
    return use({ sent, onSent: ({ method }) => sent.push(method) });
  },
  chatUrl: async ({ own, gateway, wire }, use) => use(await gateway.newChat((await own(startProxy(gateway, wire))).origin)),
});

// Only the panel asks here.
test.use({
  askGateway: false,
  openclaw: { ...OPENCLAW, files: { 'out/cut.png': PICTURE.subarray(0, 20) }, config: { logging: { level: 'debug' } } },
});

test('the panel asks the gateway why, once, unless it is told not to', async ({ live, wire, gateway, context }, info) => {
  const { ask, chat, finding, panel, devtools, button } = live;
  const timesAsked = () => wire.sent.filter((method) => method === 'logs.tail').length;
  await panel.getByLabel('Ask why').uncheck();
  await ask('MEDIA:out/cut.png');
  await expect(finding('delivery/failed')).toContainText('logging.level "debug"');
  const [capture, log] = [info.outputPath('unasked.json'), path.join(gateway.home, 'gateway.log')];
  fs.writeFileSync(capture, await chat.capture());
  expect(timesAsked()).toBe(0);

  await panel.getByLabel('Ask why').check();
  await expect(finding('delivery/failed')).toContainText(
    /20 bytes.*log says “Unable to determine image dimensions.*Write the whole picture/,
  );
  await devtools.screenshot({ path: info.outputPath('asked.png') });
  const [page] = await Promise.all([context.waitForEvent('page'), finding('delivery/failed').getByRole('link').click()]);
  await expect(page.getByRole('heading', { name: 'Delivery failed' })).toBeInViewport();
  await page.close();
  await ask('All is well.');
  expect(timesAsked()).toBe(1);

  const { stdout } = spawnSync(process.execPath, [path.join(ROOT, '.output/lib/cli.js'), 'inspect', capture, '--log', log]);
  expect(String(stdout)).toContain('log says “Unable to determine image dimensions');

  wire.onFrame = (frame, name) => name === 'sessions.get' && Object.assign(frame.payload, { messages: [] });
  await button('Ask for the stored text').click();
  await expect(panel.getByRole('alert')).toContainText('does not hold this turn');
  wire.onFrame = (frame, name) =>
    name === 'sessions.get' && Object.assign(frame, { payload: { ok: false, unavailableReason: 'not_found' } });
  await button('Ask for the stored text').click();
  await expect(panel.getByRole('alert')).toContainText('refused sessions.get: not_found');
});
