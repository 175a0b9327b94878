import { writeContents } from '../../src/playwright/gateway/contents.ts';
import { until } from '../../src/playwright/wait.ts';
import { forgetHistory } from '../support/page-history.ts';
import { expect, test, WITH_TOOLS } from '../support/test.ts';

test.use({ openclaw: WITH_TOOLS });

const widget = (title, widget_code) => ({ name: 'show_widget', args: { title, widget_code } });
const pageFrameWith = (page, selector) =>
  until(selector, async () => {
    for (const frame of page.frames())
      if (
        await frame
          .locator(selector)
          .count()
          .catch(() => 0)
      )
        return frame;
  });

test('the console of a widget in the page: output, errors, resources and prompts', async ({ live, page }, info) => {
  const { ask, panel, directives, rows, devtools } = live;
  const code = [
    '<button id="slash" onclick="sendPrompt(\'/status\')">Slash</button><button id="more" onclick="sendPrompt(\'say More\')">More</button>',
    '<img src="http://127.0.0.1:9/logo.png">',
    '<script>console.log("rows: %d", 3, { a: [1] }); sendPrompt("Too soon"); Promise.reject(new Error("Late"))</script>',
    '<script>',
    'const total = rows.length;',
    '</script>',
    '<script>for (let n = 0; n < 5000; n++) console.debug(n)</script>',
  ];
  const turn = await ask({ tools: [widget('Sales', code.join('\n'))] }, 'The widget is above.');
  expect(turn.problems.map(({ code }) => code).sort()).toEqual([
    'widget/blocked-resource',
    'widget/prompt-dropped',
    'widget/script-error',
    'widget/script-error',
  ]);
  await rows.first().click();
  const inPage = panel.getByRole('region', { name: 'Console in the page' });
  await expect(inPage).toContainText(/\d+ px tall.*rows: 3 \{a: \[1\]\}/s);
  await expect(inPage).toContainText('4,901 further lines not kept');
  await expect(directives).toContainText('rows is not defined” at line 5: const total = rows.length;');
  await expect(inPage).toContainText(
    /logo\.png \(line 2\).*Error: Late \(line 3\)|Error: Late \(line 3\).*logo\.png \(line 2\)/s,
  );
  await devtools.screenshot({ path: info.outputPath('console.png') });

  const quiet = await ask({ tools: [widget('Buttons', code[0].replaceAll('id="', 'id="own-'))] }, 'Another.');
  expect(quiet).toHaveNoProblems();
  await rows.filter({ hasText: 'Another' }).click();
  const frame = await pageFrameWith(page, '#own-slash');
  await frame.click('#own-slash');
  await frame.click('#own-more');
  await expect(inPage).toContainText(/Prompt dropped, since it starts with a slash: \/status.*Prompt sent: say More/s);
});

test('a console shows values as Chrome’s does, and an edit outlasts a change of tab or turn @long', async ({ live }, info) => {
  const { ask, panel, canvas, rows, devtools, button, documentBody } = live;
  const code = [
    '<p>Values</p><script>class Point { x = 1; get y() { throw new Error("A getter ran") } }',
    'console.log(new Date(0), new Map([[1, 2]]), new Set(["a"]), 5n, new Point(), { deep: { deeper: { deepest: 7 } } });',
    'console.table([{ region: "North" }]); console.assert(false, "No rows"); console.assert(true, "Fine");',
    'fetch("http://127.0.0.1:9/rows.json")</script>',
  ];
  await ask('First.');
  const turn = await ask({ tools: [widget('Values', code.join('\n'))] }, 'Second.');
  expect(turn.problems).toMatchObject([
    { code: 'widget/logged-error', message: expect.stringContaining('No rows') },
    { code: 'widget/blocked-resource', severity: 'error', message: expect.stringContaining('at line 4') },
  ]);
  expect(turn.embeds[0].console.entries.map(({ text }) => text)).toEqual([
    expect.stringMatching(
      /^\w{3} \w{3} \d\d 19\d\d .* Map\(1\) \{1 => 2\} Set\(1\) \{"a"\} 5n Point \{x: 1\} \{deep: \{deeper: \{…\}\}\}$/,
    ),
    '[{region: "North"}]',
    'Assertion failed: No rows',
    'http://127.0.0.1:9/rows.json',
  ]);
  // The page tells the model of the error, and the list would follow that run.
  await rows.filter({ hasText: 'Second.' }).click();
  const inPage = panel.getByRole('region', { name: 'Console in the page' });
  await inPage.getByRole('button', { name: 'Object' }).click();
  await inPage.getByRole('button', { name: 'deep:' }).click();
  await expect(inPage).toContainText('deeper: {deepest: 7}');
  await devtools.screenshot({ path: info.outputPath('values.png') });

  const [source, width] = [panel.getByRole('textbox', { name: 'Source' }), panel.getByRole('combobox', { name: 'Width' })];
  await button('Edit source').click();
  await source.fill('<p>Edited</p>');
  await width.selectOption('360px');
  await panel.getByRole('tab', { name: 'Frames' }).click();
  await panel.getByRole('tab', { name: 'Inspect' }).click();
  await rows.filter({ hasText: 'First.' }).click();
  await rows.filter({ hasText: 'Second.' }).click();
  await expect(source).toHaveText('<p>Edited</p>');
  await expect(width).toHaveValue('360px');
  await expect(documentBody()).toContainText('Edited');
  const editedFrame = await canvas.locator('iframe').elementHandle();
  await button('Revert').click();
  await editedFrame.waitForElementState('hidden');
  await expect(width).toHaveValue('100%');
  await expect(documentBody()).toContainText('Values');
});

test('faults of the document itself, and a refused widget beside one that works', async ({ live, gateway }) => {
  const { ask, canvas, finding, button } = live;
  writeContents(gateway, {
    documents: {
      cv_framed: '<p>Map</p><iframe></iframe>',
      cv_relative: '<p>Plot</p><script src="plot.js"></script>',
      cv_tall: '<body style="margin:0"><div style="height:617px">Tall</div>',
    },
  });
  const embeds = ['framed', 'relative', 'tall', 'gone'].map((name) => `[embed ref="cv_${name}" height="160" /]`);
  const turn = await ask(embeds.join('\n'));
  expect(turn.embeds.map(({ outcome }) => outcome)).toEqual(['failed', 'shown', 'shown', 'failed']);
  expect(turn.problems.map(({ code }) => code)).toEqual([
    'widget/refused-element',
    'widget/relative-resource',
    'widget/clipped',
    'load/document-unavailable',
  ]);
  await expect(finding('widget/clipped')).toContainText('height="617"');
  await expect(button('Ask the gateway whether the file is there')).toBeVisible();
  await expect(finding('load/document-unavailable')).toContainText('it has no such file');
  await button('Try it in the preview').first().click();
  await expect(canvas).toContainText('and so does the preview');

  const mixed = await ask({ tools: [widget('Empty', ''), widget('Fine', '<p>Fine</p>')] }, 'Two widgets.');
  expect(mixed).toShowEmbed('Fine');
  expect(mixed).not.toShowEmbed('Empty');
  expect(mixed).toHaveProblem('delivery/tool-error');
});

const WIDGETS = {
  text: '<p>One line</p>',
  tall: '<div style="height:617px;background:var(--card)">Tall</div>',
  colours: '<p style="color:var(--accent);background:var(--elevated);border:1px solid var(--border)">Accent</p>',
  form: '<form onsubmit="event.preventDefault(); this.append(\'Submitted\')"><button data-press>Send</button></form>',
  grows: '<button data-press onclick="this.style.height = \'300px\'">Grow</button>',
  drawing: '<svg width="200" height="90"><circle cx="40" cy="40" r="30" fill="var(--ok)"/></svg>',
  table: `<table>${'<tr><td>Mon</td><td><code>9</code></td></tr>'.repeat(6)}</table>`,
  storage: '<p></p><script>try { localStorage.x = 1 } catch ({ name }) { document.querySelector("p").append(name) }</script>',
};

function appearance(body) {
  const styleOf = (element) => ['color', 'backgroundColor', 'fill', 'fontFamily'].map((name) => getComputedStyle(element)[name]);
  return { height: innerHeight, text: body.innerText, styles: [body, ...body.querySelectorAll('main *')].map(styleOf) };
}

/**
 * OpenClaw's wrapper asks for the theme before the script that listens for it, so a widget whose parser pauses there
 * keeps its default fonts. The page sends the theme again whenever its mode is set.
 */
async function makeUpForLostTheme(page, body) {
  if (await body.evaluate(() => document.documentElement.style.getPropertyValue('--font-body'))) return;
  await page.locator('html').evaluate((root) => root.setAttribute('data-theme-mode', root.dataset.themeMode));
}

test('varied widgets look and behave in the preview as in the page, and can be edited there @long', async ({ live, page }) => {
  const { ask, canvas, button, copied } = live;
  const itemOf = (name) => canvas.locator('.item', { has: live.panel.locator(`iframe[title="${name}"]`) });
  const previewOf = (name) => itemOf(name).frameLocator('iframe').frameLocator('iframe').locator('body');
  const names = Object.keys(WIDGETS);
  await ask({ tools: names.map((name) => widget(name, `<main id="${name}">${WIDGETS[name]}</main>`)) }, 'Eight widgets.');
  for (const name of names) {
    await page.locator(`iframe[title="${name}"]`).scrollIntoViewIfNeeded();
    await itemOf(name).scrollIntoViewIfNeeded();
    const bodies = [(await pageFrameWith(page, `main#${name}`)).locator('body'), previewOf(name)];
    await makeUpForLostTheme(page, bodies[0]);
    await expect(bodies[1].locator(`#${name}`)).toBeAttached();
    if (WIDGETS[name].includes('data-press'))
      for (const body of bodies) await body.locator('[data-press]').dispatchEvent('click');
    await expect(async () =>
      expect(await bodies[1].evaluate(appearance), name).toEqual(await bodies[0].evaluate(appearance)),
    ).toPass({
      timeout: 20_000,
    });
  }
  await expect(previewOf('form')).toContainText('Submitted');
  await expect.poll(() => previewOf('tall').evaluate(() => innerHeight)).toBeGreaterThanOrEqual(617);

  const colour = () => previewOf('text').evaluate((body) => getComputedStyle(body).color);
  const before = await colour();
  await itemOf('text').getByLabel('Theme').selectOption('dark');
  await expect.poll(colour).not.toBe(before);

  const edited = '<button onclick="sendPrompt(\'say Hello\')">Edited</button>';
  await itemOf('text').getByRole('button', { name: 'Edit source' }).click();
  const oldFrame = await itemOf('text').locator('iframe').elementHandle();
  await canvas.getByRole('textbox', { name: 'Source' }).fill(edited);
  // An edit replaces the frame and its process. Playwright takes a read that meets its end for a closed browser.
  await oldFrame.waitForElementState('hidden');
  await expect(previewOf('text')).toContainText('Edited');
  await previewOf('text').getByText('Edited').click();
  await expect(canvas).toContainText('Prompt, which the preview does not send: say Hello');
  expect(await copied(() => button('Copy source').click())).toBe(edited);
  await expect(page.getByText('say Hello')).toHaveCount(0);
});

test('a widget that history puts in the reply before its own stays with its own turn @long', async ({ live, page }, info) => {
  const { ask, rows, directives, finding, devtools } = live;
  await ask('A plain answer.');
  const hold = Promise.withResolvers();
  const turn = ask(
    { tools: [widget('Early', '<p id="early">Early</p>')] },
    { text: 'First words.\nLast words.', held: hold.promise },
  );
  await expect(page.getByText('First words.').first()).toBeVisible();
  await forgetHistory(page);
  await page.reload();
  await rows.filter({ hasText: 'A plain answer.' }).click();
  await expect(finding('turn/stray-widget')).toContainText('History puts “Early” in this reply');
  await expect(directives.locator('.fate')).toHaveCount(0);
  await devtools.screenshot({ path: info.outputPath('stray.png') });
  hold.resolve();
  expect((await turn).embeds).toMatchObject([{ preview: { title: 'Early' }, outcome: 'shown' }]);
});

test('a document is not measured while its frame is hidden @long', async ({ live, gateway, page }) => {
  const { ask, panel, finding } = live;
  writeContents(gateway, { documents: { cv_hidden: '<body style="margin:0"><div id="tall" style="height:617px"></div>' } });
  expect(await ask('[embed ref="cv_hidden" height="160" /]')).toHaveProblem('widget/clipped');
  const frame = await pageFrameWith(page, '#tall');
  const hiding = await page.addStyleTag({ content: 'iframe { display: none !important }' });
  await frame.waitForFunction(() => !document.body.offsetHeight, null, { polling: 100 });
  // A line too many is reported together with the size.
  await frame.evaluate(() => {
    for (let line = 0; line < 102; line++) console.log(line);
  });
  await expect(panel.getByRole('region', { name: 'Console in the page' })).toContainText('2 further lines not kept');
  await expect(finding('widget/clipped')).toContainText('617 px tall');

  await frame.evaluate(() => document.querySelector('#tall').style.setProperty('height', '700px'));
  await hiding.evaluate((style) => style.remove());
  await expect(finding('widget/clipped')).toContainText('700 px tall');
});
