import fs from 'node:fs';
import path from 'node:path';
import { By } from 'selenium-webdriver';
import { SELECTORS } from '../../src/openclaw/selectors.ts';
import { until } from '../../src/playwright/wait.ts';
import { run } from '../../src/testing/frames.ts';
import { BROKEN } from '../looks/broken.ts';
import { HEALTHY } from '../looks/healthy.ts';
import { NAMED_HOST } from '../support/browser.ts';
import { observeBehaviour } from '../support/compliance.ts';
import { findFirefox, launchFirefox } from '../support/firefox.ts';
import { probeDocument } from '../support/probe.ts';
import { test as base, expect } from '../support/test.ts';

const test = base.extend({
  firefox: async ({ own }, use, info) => {
    const firefox = await own(launchFirefox());
    await use(firefox);
    if (info.status !== info.expectedStatus) await firefox.screenshot(info.outputPath('firefox.png'));
  },
});
test.skip(!findFirefox(), 'Firefox or geckodriver is not installed');

const button = (name) => `//button[starts-with(normalize-space(), "${name}") or @aria-label="${name}"]`;
const find = (driver, selector) => until(selector, async () => (await driver.findElements(By.css(selector)))[0], 120_000);

async function send(driver, text) {
  await find(driver, SELECTORS.loaded);
  await (await find(driver, SELECTORS.composer)).sendKeys(text);
  await (await find(driver, SELECTORS.send)).click();
}

test('Firefox: the main path in the real toolbox, then export and open', async ({ firefox, gateway }, info) => {
  const { driver, textOf, previewText, click, inPanel } = firefox;
  const pane = (name) => expect.poll(() => textOf(`[aria-label="${name}"]`));
  const embeds =
    '[embed ref="cv_status" height="160" /]\n[embed url="/__openclaw__/canvas/documents/cv_report/index.html" height="160" /]\n[embed url="/blocked" /]';
  gateway.model.script.set('Firefox one', [
    `[[reply_to_current]] Report.\n${embeds}\nMEDIA:out/chart.png\nMEDIA:out/nope.png\nMEDIA:http://127.0.0.1:9/x.png`,
  ]);
  gateway.model.script.set('Firefox two', [
    {
      tools: [
        { name: 'show_widget', args: { title: 'Sales', widget_code: '<script>console.log("rows", 3);\nrows.length</script>' } },
      ],
    },
    'After the stop.\n[embed url="/__openclaw__/canvas/documents/cv_gone/index.html" /]',
  ]);
  await driver.get(await gateway.newChat());
  await send(driver, 'Firefox one');
  await find(driver, '.chat-assistant-attachment-card');
  await firefox.openPanel();
  const expectReport = async () => {
    await pane('Raw text').toMatch(/MEDIA:out\/nope\.png.*From the model’s last message/s);
    await expect.poll(() => textOf('.fate')).toBe('applied\nshown\nshown\nfailed\ndelivered\nrejected\nrejected');
    await pane('Rejected attachments').toMatch(/File not found.*Not https.*Loopback host/s);
    await pane('Canvas preview').toContain('Embed address not allowed');
  };
  await expectReport();
  await expect.poll(previewText).toMatch(/Builds this week\s+Script ran/);
  await expect.poll(previewText).toMatch(/Weekly report\s+Script ran/);
  await pane('Console in the page').toMatch(/160 px tall.*160 px tall/s);
  await expect.poll(() => inPanel(() => document.querySelector('.thumbnail')?.naturalWidth)).toBe(128);
  await firefox.screenshot(info.outputPath('main-path.png'));
  await driver.navigate().refresh();
  await find(driver, '.chat-assistant-attachment-card');
  await expectReport();

  await click(button('Export'));
  await click(button('Save this turn'));
  const saved = await until('the download', () =>
    fs
      .readdirSync(firefox.downloads)
      .map((name) => path.join(firefox.downloads, name))
      .find((file) => file.endsWith('.json') && fs.statSync(file).size),
  );
  expect(fs.readFileSync(saved, 'utf8')).not.toContain(gateway.token);

  await firefox.stopBackground();
  await send(driver, 'Firefox two');
  await pane('Canvas preview').toMatch(/Not found.*404/s);
  await pane('Console in the page').toMatch(/rows 3.*rows is not defined \(line 2\)/s);
  expect(await textOf('[role="option"] .clip')).toMatch(/^Firefox one\nReport[^\n]*\nFirefox two\nAfter the stop\./);

  await driver.get('about:blank');
  await firefox.inChrome(
    `const actor = actorOf(view.browsingContext);
    await actor.sendKeysToElement(await actor.findElement('css selector', 'input[type=file]', {}), args[0], { toJSON: () => ({}) });`,
    saved,
  );
  await expect.poll(() => textOf('.connection')).toContain(path.basename(saved));
  await expectReport();
  expect(await previewText()).toBe('');
  await click(button('Show the document'));
  await expect.poll(previewText).toContain('left out with the prose');
});

test('Firefox: the look of a widget is seen, and each fault is named @long', async ({ firefox, gateway }) => {
  const { driver, textOf } = firefox;
  const cases = [
    [
      HEALTHY['list that scrolls'] + HEALTHY.ellipsis + HEALTHY.carousel + HEALTHY['text for screen readers'],
      /^1 embed delivered/,
    ],
    ['<div id="root"></div>', /Widget is blank/],
    [BROKEN.find(({ cause }) => cause === 'a wide table').html, /Widget is cut off/],
    ['<p style="color:#111;background:#121212">Dim</p>', /text is unreadable/],
    ['<p>Sum</p><script>console.error("No rows")</script>', /logged an error/],
  ];
  await driver.get(await gateway.newChat());
  await firefox.openPanel();
  for (const [index, [widget_code, verdict]] of cases.entries()) {
    gateway.model.script.set(`Look ${index}`, [
      { tools: [{ name: 'show_widget', args: { title: 'Look', widget_code } }] },
      'There.',
    ]);
    await send(driver, `Look ${index}`);
    await expect.poll(() => textOf('[aria-label="Verdict"]')).toMatch(new RegExp(`${verdict.source}.*Look ${index}`, 's'));
  }
  await expect.poll(() => textOf('[aria-label="What the reader sees"]')).toContain('Sum');
});

test('Firefox: a named host is enabled through the options page, and revoked there @long', async ({ firefox, standIn }) => {
  const { driver, textOf, click } = firefox;
  await standIn.connection(() => driver.get(`http://${NAMED_HOST}:${standIn.port}/`));
  const page = await driver.getWindowHandle();
  await firefox.openPanel();
  await click(button('Enable on this site'));
  const options = await until('the options page', async () =>
    (await driver.getAllWindowHandles()).find((handle) => handle !== page),
  );
  await driver.switchTo().window(options);
  const { send: play } = await standIn.connection(async () => (await find(driver, '#enable')).click());
  standIn.serve('/__openclaw__/canvas/a', 'Plain http preview');
  play(run('r', 'Enabled [embed url="/__openclaw__/canvas/a" /]'));
  await driver.switchTo().window(page);
  await expect.poll(() => textOf('[role="option"]')).toContain('Enabled');
  await expect.poll(firefox.previewText).toContain('Plain http preview');

  await driver.switchTo().window(options);
  await (await find(driver, `[aria-label="Revoke http://${NAMED_HOST}"]`)).click();
  await find(driver, 'p.faint');
  await driver.switchTo().window(page);
  await expect.poll(() => textOf('.notices')).toContain('No access to this site');
});

test('Firefox: a previewed document reaches nothing in any sandbox mode, and the theme is followed', async ({
  firefox,
  standIn,
}) => {
  const { driver, click, previewText, textOf, inPanel } = firefox;
  standIn.documents.set('cv', probeDocument(standIn.origin));
  standIn.serve('/__openclaw__/canvas/probe', probeDocument(standIn.origin));
  (await standIn.connection(() => driver.get(standIn.origin))).send(
    run('r', '[embed ref="cv" height="160" /] [embed url="/__openclaw__/canvas/probe" height="160" /]'),
  );
  await firefox.openPanel();
  await click(button('Load from the gateway'));
  for (const [mode, outcome] of [
    ['scripts', 'Reached: nothing'],
    ['strict', 'No script ran.'],
    ['trusted', 'Reached: nothing'],
  ]) {
    for (const index of [1, 2]) await click(`(//select[@aria-label="Sandbox mode"])[${index}]/option[.="${mode}"]`);
    await expect.poll(async () => (await previewText()).split('\n').filter(Boolean)).toEqual([outcome, outcome]);
  }
  await expect.poll(() => textOf('.trouble')).toMatch(/connect-src.*img-src|img-src.*connect-src/s);
  expect(standIn.requests.filter((route) => route.includes('leak'))).toEqual([]);

  await firefox.inChrome("Services.prefs.setCharPref('devtools.theme', 'dark')");
  await expect.poll(() => inPanel(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(40, 40, 40)');
});

test('Firefox: WebSocket and fetch behave as without the extension', async ({ firefox: { driver }, standIn }) => {
  standIn.routes.set('/api/chat/media/endless', (_, reply) =>
    reply.writeHead(200, { 'content-type': 'audio/wav' }).write('chunk'),
  );
  const script = `onclick = async () => (document.title = JSON.stringify(await (${observeBehaviour})('/echo-gateway')))`;
  standIn.serve('/observe.js', script, { 'content-type': 'text/javascript' });
  standIn.serve('/observe', '<openclaw-app>Observe</openclaw-app><script src="/observe.js"></script>');
  const observe = async () => {
    await (await find(driver, 'openclaw-app')).click();
    return JSON.parse(await until('the observations', () => driver.getTitle()));
  };
  // The extension is not enabled on the named host.
  await driver.get(`http://${NAMED_HOST}:${standIn.port}/observe`);
  const expected = await observe();
  expect(expected.exchange[0]).toContain('first 1,2 true');

  await driver.get(`${standIn.origin}/observe`);
  // The background adds the recorder some time after the page has loaded.
  await until('the recorder', () => driver.executeScript('return "__richOutput" in window'));
  expect(await observe()).toEqual(expected);
});
