import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fixturePath } from '../../src/testing/fixtures.ts';
import { run } from '../../src/testing/frames.ts';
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
    await button('Export').click();
    expect(await violations(), `export, ${theme}`).toEqual([]);
    await button('Cancel').click();
  }
});

test('every tab fits a short dock and a narrow one', async ({ staged: { devtools, panel, showTab, raw, canvas, rejected } }) => {
  await panel.locator('input[type=file]').setInputFiles(fixturePath('capture-v1.json'));
  await expect(rejected).toContainText('File not found');
  for (const size of [
    { width: 1200, height: 300 },
    { width: 500, height: 800 },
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
    for (const pane of [raw, canvas]) await expect(pane).toBeInViewport({ ratio: 0.9 });
  }
});

test('the keyboard reaches everything, and sizes are remembered', async ({
  staged: { devtools, panel, raw, rows, send, button },
  inspect,
}) => {
  send(run('a', 'One'), run('b', 'Two'));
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
