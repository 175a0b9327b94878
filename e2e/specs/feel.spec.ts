import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import { listen, stop } from '../../src/playwright/gateway/loopback.ts';
import { fixturePath } from '../../src/testing/fixtures.ts';
import { run, stored, user } from '../../src/testing/frames.ts';
import { expect, test } from '../support/test.ts';

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const TABS = ['Inspect', 'Journey', 'Frames', 'Playground'];

test('axe finds no violation in any tab, as DevTools changes theme', async ({
  staged: { panel, showTab, setTheme, button, frameRows, rejected },
}) => {
  await panel.evaluate(AXE);
  const violations = () =>
    panel.evaluate(async () =>
      (await window.axe.run({ iframes: false })).violations.map(
        ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120))}`,
      ),
    );
  expect(await violations()).toEqual([]);
  await panel.locator('input[type=file]').setInputFiles(fixturePath('capture-v1.json'));
  await expect(rejected).toContainText('File not found');
  await button('Open in playground').click();
  await panel.getByLabel('Filter').fill('report');
  for (const [theme, background] of [
    ['dark', 'rgb(40, 40, 40)'],
    ['light', 'rgb(255, 255, 255)'],
  ]) {
    await setTheme(theme);
    await expect(panel.locator('body')).toHaveCSS('background-color', background);
    for (const name of TABS) {
      await showTab(name);
      if (name === 'Frames') await frameRows.first().click();
      expect(await violations(), `${name}, ${theme}`).toEqual([]);
    }
    await panel.getByLabel('Surface').selectOption('telegram');
    await expect(panel.locator('.bubble').first()).toBeVisible();
    expect(await violations(), `Telegram, ${theme}`).toEqual([]);
    await button('Export').click();
    expect(await violations(), `export, ${theme}`).toEqual([]);
    await button('Cancel').click();
  }
});

test('every tab fits a short dock and a narrow one', async ({ staged: { devtools, panel, showTab, raw, canvas, rejected } }) => {
  await panel.locator('input[type=file]').setInputFiles(fixturePath('capture-v1.json'));
  await expect(rejected).toContainText('File not found');
  for (const size of [
    { width: 1200, height: 250 },
    { width: 400, height: 800 },
  ]) {
    await devtools.setViewportSize(size);
    for (const name of TABS.toReversed()) {
      await showTab(name);
      const overflowing = () =>
        [...document.querySelectorAll('#panel, .bar, .view, .pane-head')]
          .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1)
          .map(({ className, id }) => className || id);
      await expect.poll(() => panel.evaluate(overflowing), { message: `${name} at ${size.width}` }).toEqual([]);
    }
    for (const pane of [canvas, raw]) {
      await pane.scrollIntoViewIfNeeded();
      await expect(pane).toBeInViewport({ ratio: 0.9 });
    }
  }
});

test('the keyboard reaches everything, and sizes are remembered', async ({
  staged: { devtools, panel, raw, rows, send, button },
  inspect,
}) => {
  send(run('a', 'One\nMEDIA:../a.png'), run('b', 'Two\nMEDIA:../b.png'));
  await expect(rows).toHaveCount(2);
  const { keyboard } = devtools;
  await panel.getByRole('tab', { name: 'Inspect' }).focus();
  await keyboard.press('ArrowRight');
  await expect(panel.getByRole('tab', { name: 'Journey', selected: true })).toBeFocused();
  await keyboard.press('Home');
  await keyboard.press('Control+f');
  await keyboard.type('One');
  await expect(rows).toHaveCount(1);
  await keyboard.press('Escape');
  await expect(rows).toHaveCount(2);
  await keyboard.press('Control+e');
  await expect(button('Resume recording')).toBeVisible();

  const widthOf = async (pane) => Math.round((await pane.boundingBox()).width);
  const before = await widthOf(raw);
  await panel.getByRole('separator', { name: 'Resize pane 1' }).press('ArrowRight');
  await expect.poll(() => widthOf(raw)).toBe(before + 20);
  const handle = await panel.getByRole('separator', { name: 'Resize the list' }).boundingBox();
  await devtools.mouse.move(handle.x, handle.y + 50);
  await devtools.mouse.down();
  await devtools.mouse.move(handle.x + 60, handle.y + 50);
  await devtools.mouse.up();
  await expect.poll(() => widthOf(panel.locator('.turns'))).toBe(300);
  const resized = await widthOf(raw);
  await keyboard.press('Control+l');
  await expect(rows).toHaveCount(0);

  await devtools.close();
  const reopened = await inspect();
  await expect.poll(() => widthOf(reopened.raw)).toBe(resized);
});

test('long, CJK, right-to-left and invisible text display properly, and values can be copied', async ({
  staged: { raw, directive, rejected, send, copied },
}) => {
  const url = `http://localhost/${'long'.repeat(150)}.png`;
  send(run('a', `这是图表\nهذا هو الملف\n\u200bMEDIA:/a.png\nMEDIA:../b\u202ec.png\nMEDIA:${url}`));
  await expect(raw.locator('.invisible')).toHaveText(['U+200B', 'U+202E']);
  await expect(rejected.locator('.value .invisible')).toHaveText('U+202E');
  await expect(raw.locator('.line > span').nth(0)).toHaveText('这是图表');
  await expect(raw.locator('.line > span').nth(1)).toHaveCSS('direction', 'rtl');
  for (const pane of [raw, rejected])
    expect(await pane.locator('.pane-body').evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
  expect(await copied(() => directive('localhost').getByRole('button', { name: /^Copy/ }).click())).toBe(url);
});

test('a turn reads at a glance: its prompt, its verdict, and room for what it has', async ({ staged }) => {
  const { panel, rows, raw, rejected, canvas, directive, finding, send, devtools } = staged;
  await devtools.setViewportSize({ width: 1400, height: 600 });
  send(stored(user('a', 'The totals, please')), run('a', 'Here.\nMEDIA:../a.png\nMEDIA:out/b.png\nMEDIA:out/c.png'));
  await expect(rows).toHaveText([/The totals, please.*Here\./]);
  await expect(panel.getByRole('region', { name: 'Verdict' })).toHaveText('1 of 3 files failed“The totals, please”');
  await expect(finding('media/path-traversal').locator('p code').first()).toHaveText('../a.png');
  const widthOf = async (pane) => (await pane.boundingBox()).width;
  expect(await widthOf(canvas)).toBeLessThan(130);
  expect(await widthOf(rejected)).toBe(await widthOf(raw));
  for (const step of await directive('a.png').locator('.step').all()) await expect(step).toHaveCSS('font-size', '11px');

  send(run('b', '[embed ref="cv_1" title="Status" /]'));
  await expect(directive('cv_1').locator('.value')).toHaveText('Status');
});

test('Clear can be undone after a double click, and the keys and choices hold', async ({ staged }) => {
  const { panel, devtools, rows, raw, send, button, showTab } = staged;
  const [filter, list] = [panel.getByLabel('Filter'), panel.getByRole('listbox', { name: 'Turns' })];
  send(run('a', 'One\nMEDIA:../a.png'), run('b', 'Two'));
  await expect(rows).toHaveCount(2);
  await button('Clear').dblclick();
  await button('Undo').click();
  await expect(rows).toHaveCount(2);
  await expect(list).toBeFocused();
  await devtools.keyboard.press('Control+l');
  await expect(button('Undo')).toBeFocused();
  await devtools.keyboard.press('Enter');
  await filter.press('Control+l');
  await expect(rows).toHaveCount(0);
  await button('Undo').click();

  await filter.fill('"Path contains"');
  await expect(rows).toHaveText([/One/]);
  await filter.press('Escape');
  await expect(rows).toHaveCount(2);
  await expect(raw).toContainText('One');

  await showTab('Frames');
  await panel.getByLabel('Frames of').selectOption('all');
  await showTab('Inspect');
  await showTab('Frames');
  await expect(panel.getByLabel('Frames of')).toHaveValue('all');

  await button('Pause recording').click();
  send(run('c', 'Missed'));
  await expect(panel.getByText('4 events skipped while paused')).toBeVisible();
  await button('Dismiss').click();
  await expect(panel.getByText('skipped while paused')).toHaveCount(0);
});

test('a page that is still loading is not judged', async ({ page, inspect, own }) => {
  const responses = [];
  const server = http.createServer((_, response) => responses.push(response));
  const port = await listen(server);
  await own({ stop: () => stop(server) });
  const { panel } = await inspect();
  const going = page.goto(`http://127.0.0.1:${port}/`);
  await expect(panel.getByText('The page is loading')).toBeVisible();
  responses[0].writeHead(200, { 'content-type': 'text/html' }).write(`<title>Slow</title><p>${'Half. '.repeat(500)}`);
  await panel.getByRole('tab', { name: 'Frames' }).click();
  await expect(panel.getByRole('option', { name: /page loaded/ })).toBeVisible();
  await panel.getByRole('tab', { name: 'Inspect' }).click();
  await expect(panel.getByText('The page is loading')).toBeVisible();
  responses[0].end();
  await going;
  await expect(panel.getByText('This is not an OpenClaw Control UI')).toBeVisible();
});
