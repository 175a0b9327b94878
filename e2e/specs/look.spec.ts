import { HEALTHY, LARGE } from '../looks/healthy.ts';
import { asker, expect, test } from '../support/test.ts';

test.use({ withPanel: false, colorScheme: 'dark' });

const shown = (chat, title, widget_code) =>
  asker(chat)({ tools: [{ name: 'show_widget', args: { title, widget_code } }] }, 'There.');
const codesOf = ({ problems }) => problems.map(({ code }) => code);

test('thirty healthy widgets of varied make raise no alarm @long', async ({ chat, page }, info) => {
  test.slow();
  for (const [title, html] of Object.entries(HEALTHY)) {
    const { status, problems, unknowns } = await shown(chat, title, html);
    expect.soft({ title, status, problems, unknowns }).toEqual({ title, status: 'ok', problems: [] });
  }
  expect(Object.keys(HEALTHY)).toHaveLength(30);
  await page.screenshot({ path: info.outputPath('healthy.png') });
  await expect(chat).toHaveNoProblems();
});

test('the look has what is visible, follows the widget and the theme, and is prose in an export', async ({ chat, page }) => {
  const html = `<div id="box" style="height:40px;overflow:hidden;color:#111"><div style="height:40px">Apples</div><div>Pears</div></div>
    <p hidden>Plums</p><button onclick="box.style.height = 'auto'">Fix it</button>`;
  const turn = await shown(chat, 'Fruit', html);
  expect(turn.embeds[0].look).toEqual({ text: 'Apples Fix it', width: expect.any(Number), height: expect.any(Number) });
  expect(codesOf(turn)).toEqual(['widget/clipped', 'widget/unreadable']);
  const now = async () => (await chat.turns()).map((each) => [each.embeds[0].look.text, ...codesOf(each)]);

  await chat.embed('Fruit').getByRole('button').click();
  await expect.poll(now).toEqual([['Apples Pears Fix it', 'widget/unreadable']]);
  expect(await chat.capture({ prose: false })).not.toMatch(/Apples|#box/);
  await page.emulateMedia({ colorScheme: 'light' });
  await expect.poll(now).toEqual([['Apples Pears Fix it']]);
});

test('a box one row high hides the other rows by mistake, unless they move or are slides', async ({ chat }) => {
  const box = (height, style = '') =>
    `<div style="height:${height}px;overflow:hidden"><div style="${style}">${`<div style="height:${height}px">Row</div>`.repeat(3)}</div></div>`;
  expect(codesOf(await shown(chat, 'List', box(24)))).toEqual(['widget/clipped']);
  expect((await shown(chat, 'Moving', box(24, 'transition:transform .3s') + box(200))).status).toBe('ok');
});

test('a document of 50,000 elements is looked at in part, and looking changes nothing in it @long', async ({ chat }) => {
  const watch =
    'new MutationObserver(() => console.warn("Changed")).observe(document.body, { subtree: true, childList: true, attributes: true })';
  const { status, embeds } = await shown(chat, 'Large', `${LARGE}<script>onload = () => ${watch}</script>`);
  expect([status, embeds[0].look.partial, embeds[0].look.text.length <= 2000]).toEqual(['ok', true, true]);
  expect(await chat.embed('Large').locator('*').count()).toBeGreaterThan(50_000);
  expect(embeds[0].console.entries).toEqual([]);
});

test('of several widgets in one reply, one that is off screen is scrolled to and judged @long', async ({ chat }) => {
  const widgets = ['<div id="root"></div>', '<p style="height:1500px">Tall</p>'].map((widget_code, at) => ({
    name: 'show_widget',
    args: { title: `Widget ${at}`, widget_code },
  }));
  expect(codesOf(await asker(chat)({ tools: widgets }, 'There.'))).toEqual(['widget/blank']);
});
