import { PICTURE } from '../remedies/files.ts';
import { appIn, changeApp } from '../support/mcp-app.ts';
import { expect, test, WITH_TOOLS } from '../support/test.ts';

test.use({ openclaw: WITH_TOOLS });

const give = (result) => ({ name: 'give', args: { result } });
const fates = ({ attachments }) =>
  Object.fromEntries(attachments.map(({ source, outcome }) => [source.split('/').at(-1), outcome]));
const loud = ({ problems }) => problems.filter(({ severity }) => severity !== 'info').map(({ code }) => code);

test('a plugin’s files are traced, each with its reason, and the remedy works', async ({ live, gateway, page }) => {
  const { ask, directives, rejected } = live;
  const path = (name) => `${gateway.workspace}/out/${name}`;
  const turn = await ask(
    {
      tools: [
        give({ details: { media: { mediaUrl: path('chart.png') } } }),
        give({ details: { mediaUrls: [path('report.csv')] } }),
        give({ details: { media: { mediaUrl: path('note.wav'), outbound: false } } }),
        { name: 'read', args: { path: 'out/report.csv' } },
        { name: 'message', args: { action: 'send', message: 'Also this.', attachments: [{ file: 'out/page.html' }] } },
      ],
    },
    'NO_REPLY',
  );
  expect(fates(turn)).toEqual({
    'chart.png': 'rejected',
    'report.csv': 'rejected',
    'note.wav': 'rejected',
    'page.html': 'rejected',
  });
  expect(loud(turn)).toEqual(['tool/untrusted-path', 'tool/unread-field', 'tool/not-outbound', 'tool/unread-field']);
  expect(turn.tools[3]).toMatchObject({ name: 'read', failed: false, result: { text: expect.stringContaining(',') } });
  await expect(rejected).toContainText(/details\.mediaUrls.*attachments\[0\]\.file/s);
  await expect(directives.locator('.tool summary')).toHaveText([/give/, /give/, /give/, /read/, /message/]);
  await directives.locator('.tool summary').first().click();
  await expect(directives.locator('.tool').first()).toContainText(/arguments.*result.*Ready/s);
  await expect(page.locator('img.chat-message-image, .chat-assistant-attachment-card')).toHaveCount(0);

  const thrown = await ask({ tools: [{ name: 'give', args: { fail: 'The plotter is out of ink' } }] }, 'Sorry.');
  expect(thrown.problems).toMatchObject([{ code: 'delivery/tool-error', message: expect.stringContaining('out of ink') }]);

  const fixed = await ask(
    { tools: [give({ details: { media: { mediaUrl: path('chart.png') } } })] },
    `MEDIA:${path('chart.png')}`,
  );
  expect(fixed).toDeliver(path('chart.png'));
  expect(fixed).toHaveNoProblems();
});

test('an App on the official SDK is ok, its traffic is listed, and its preview replays a call', async ({
  live,
  page,
  gateway,
}, info) => {
  const { ask, chat, panel, canvas, devtools, documentBody, finding } = live;
  changeApp(gateway);
  const turn = await ask({ tools: [{ name: 'viz__chart', args: { total: 42 } }] }, 'The chart is above.');
  expect(turn).toShowEmbed('viz__chart');
  expect(turn).toHaveNoProblems();
  await expect(canvas.locator('.item-head')).toContainText('viz__chart');
  await expect(panel.getByRole('region', { name: 'Console in the page' })).toContainText('drawn {total: 42}');
  await expect(panel.getByRole('region', { name: 'What the reader sees' })).toContainText('Total 42 Refresh');

  const inPage = panel.getByRole('region', { name: 'Console in the page' });
  await expect(inPage).not.toContainText(/Sending message|eval/);
  await inPage.getByRole('button', { name: /Show \d+ debug lines/ }).click();
  await expect(inPage).toContainText('Sending message');

  await expect(documentBody()).toContainText('Total 42');
  const inPreview = panel.getByRole('region', { name: 'Console in the preview' });
  const clickInPreview = () => documentBody().getByRole('button').dispatchEvent('click');
  await clickInPreview();
  await expect(inPreview).toContainText('leaves tools/call unanswered');

  const traffic = panel.getByRole('region', { name: 'App traffic' });
  await appIn(page).getByRole('button').click();
  await expect(traffic).toContainText(
    /ui\/initialize.*notifications\/initialized.*tool-result.*to the App.*refresh.*returned after \d+ ms/s,
  );
  // The preview's own call, which was waiting, gets the page's answer.
  await expect(documentBody()).toContainText('Total 99');
  await traffic.locator('summary', { hasText: 'refresh' }).click();
  await expect(traffic).toContainText(/year.*2026.*total.*99/s);

  await expect(inPreview).toContainText('Replayed the result that the page got for refresh {"year":2026}');

  changeApp(gateway, { isLocked: true });
  await appIn(page).getByRole('button').click();
  await expect(finding('widget/app-call-failed').first()).toContainText('database is locked');
  const [{ status, embeds }] = await chat.turns();
  expect(status).toBe('error');
  expect(embeds[0].calls).toMatchObject([
    { name: 'refresh', args: { year: 2026 }, failed: false },
    { name: 'refresh', failed: true },
  ]);
  await devtools.screenshot({ path: info.outputPath('app.png') });
});

test('an App’s preview has the page’s policy, heights, styles and answers', async ({ live, gateway, standIn }) => {
  const { ask, canvas, panel, documentBody } = live;
  standIn.serve('/plot.js', 'document.body.append("Plotted")');
  const start = `app.onhostcontextchanged = ({ theme }) => theme && document.body.append('Now ' + theme);
    await app.connect();
    const { mode } = await app.requestDisplayMode({ mode: 'fullscreen' });
    const { styles, containerDimensions } = app.getHostContext();
    document.body.append([mode, styles.variables['--color-text-primary'], containerDimensions.height].join(' '))`;
  const html = `<script src="${standIn.origin}/plot.js"></script><script src="https://unpkg.com/a.js"></script>`;
  changeApp(gateway, { start, html, csp: { resourceDomains: [standIn.origin] } });
  await ask({ tools: [{ name: 'viz__chart', args: { total: 1 } }] }, 'There.');
  const seen = async () => (await live.chat.turns()).at(-1).embeds[0].look.text;
  await expect.poll(seen).toMatch(/Plotted\s*inline #\w+ 600/);
  await expect(documentBody()).toContainText(/inline #\w+ 600/.exec(await seen())[0]);
  await expect(panel.getByRole('region', { name: 'Console in the preview' })).toContainText(
    /Blocked by the widget policy.*unpkg/,
  );
  await expect.poll(() => documentBody().evaluate(() => innerHeight)).toBe(160);
  await canvas.getByLabel('Theme').selectOption('dark');
  await expect(documentBody()).toContainText('Now dark');
  changeApp(gateway);
});

test('the editor goes to a finding’s line, outlasts a new turn, and loses nothing @long', async ({ live }, info) => {
  const { ask, panel, button, devtools, rows, copied, canvas, documentBody } = live;
  const widget_code = '<p>Sales</p>\n<script>\nmissing();\n</script>';
  await ask({ tools: [{ name: 'show_widget', args: { title: 'Sales', widget_code } }] }, 'There.');
  await rows.filter({ hasText: 'There.' }).click();
  await button('Go to line 3').click();
  const source = panel.getByRole('textbox', { name: 'Source' });
  await expect(source).toBeFocused();
  await devtools.keyboard.type('/');
  await ask('Another turn.');
  await expect(rows.filter({ hasText: 'Another turn.' })).toBeVisible();
  await devtools.keyboard.type('/ ');
  await expect(source).toContainText('// missing();');
  await expect(canvas).toContainText(/widget_code of a show_widget call.*canvas\/documents\/cv_\w+\/index\.html/);
  await expect(documentBody()).toContainText('Sales');
  await devtools.screenshot({ path: info.outputPath('editor.png') });

  const edited = widget_code.replace('missing', '// missing');
  expect(await copied(() => button('Copy source').click())).toBe(edited);
  const file = await copied(() => button('Copy whole file').click());
  expect([file.includes('sendPrompt'), file.endsWith(`${edited}</body></html>`)]).toEqual([true, true]);
  for (const undo of [() => button('Undo').click(), () => source.press('Control+z')]) {
    await button('Revert').click();
    await expect(source).not.toContainText('// missing');
    await undo();
    await expect(source).toContainText('// missing');
  }
});

test('an image block is shown, and an App that never appears is explained @long', async ({ live, page, gateway }, info) => {
  const { ask, directives, devtools, finding } = live;
  const content = [{ type: 'image', mimeType: 'image/png', data: PICTURE.toString('base64') }];
  const pictured = await ask({ tools: [{ name: 'viz__give', args: { result: { content } } }] }, 'A picture.');
  expect(pictured).toMatchObject({ status: 'ok', attachments: [], problems: [{ code: 'tool/image-block', severity: 'info' }] });
  await expect(page.locator('.chat-thread img.chat-message-image')).toBeVisible();

  changeApp(gateway, { type: 'text/html' });
  const missing = await ask({ tools: [{ name: 'viz__chart', args: { total: 1 } }] }, 'A chart.');
  expect(missing).toHaveProblem('tool/app-not-made');
  await expect(finding('tool/app-not-made').first()).toContainText('must use text/html;profile=mcp-app');
  await expect(directives.locator('.tool')).toContainText('MCP Apps are on');
  await devtools.screenshot({ path: info.outputPath('no-app.png') });
});

test('files and embeds in the message tool’s text are followed, as the page draws them', async ({ chat }) => {
  const sending = (message) =>
    chat.send(message.slice(0, 5), { replies: [{ tools: [{ name: 'message', args: { action: 'send', message } }] }, 'There.'] });
  const healthy = await sending('Works [embed ref="cv_status" /]\nMEDIA:out/chart.png');
  expect(healthy).toHaveNoProblems();
  expect(healthy).toDeliver('out/chart.png');
  expect(healthy).toShowEmbed('cv_status');
  const broken = await sending('Fails [embed ref="cv_gone" /]\nMEDIA:out/nope.png');
  expect(broken.problems.map(({ code }) => code)).toEqual(['delivery/file-not-found', 'load/document-unavailable']);
});

test.describe('the fixtures', () => {
  test.use({ withPanel: false });
  const widget = (title, code) => ({ tools: [{ name: 'show_widget', args: { title, widget_code: code } }] });

  test('reach into every kind of embed, and judge the chat after a click', async ({ chat, gateway }) => {
    const byUrl = '/__openclaw__/canvas/documents/cv_report/index.html';
    await chat.send('Report', { replies: [`[embed url="${byUrl}" /]`] });
    await expect(chat.embed(byUrl).getByText('Weekly report')).toBeVisible();

    changeApp(gateway);
    const app = await chat.send('Chart', {
      replies: [{ tools: [{ name: 'viz__chart', args: { total: 1 } }] }, ({ results }) => `Ran ${results[0].name}.`],
    });
    expect(app.text).toBe('Ran viz__chart.');
    expect(() => expect(app).toShowEmbed('sales')).toThrow('The embeds are named “viz__chart”');
    await chat.embed('viz__chart').getByRole('button', { name: 'Refresh' }).click();
    await expect(chat).toHaveNoProblems();
    expect((await chat.turns()).at(-1).embeds[0].calls).toMatchObject([{ failed: false }]);

    await chat.send('Button', { replies: [widget('Slip', '<button onclick="null.length">Break</button>'), 'There.'] });
    await chat.embed('Slip').getByRole('button').click();
    await expect(expect(chat).toHaveNoProblems({ timeout: 2000 })).rejects.toThrow('widget/script-error');
    await expect(chat).toHaveNoProblems({ ignore: ['widget/script-error'] });
    await expect(chat).toShowEmbed('Slip');
    expect(gateway.logs()).toContainEqual({
      time: expect.any(String),
      level: 'info',
      message: expect.stringContaining('webchat connected'),
    });
  });

  test('answer a widget’s prompt, and fail at once if the page drops it @long', async ({ chat }) => {
    const buttons = '<button onclick="sendPrompt(\'More\')">More</button><button onclick="sendPrompt(\'/new\')">New</button>';
    await chat.send('Buttons', { replies: [widget('Menu', buttons), 'There.'] });
    const click = (name) => () => chat.embed('Menu').getByRole('button', { name }).click();
    await expect(chat.nextTurn(click('New'))).rejects.toThrow(/widget\/prompt-dropped.*starts with a slash/);
    expect(await chat.nextTurn(click('More'), { replies: ['Here is more.'] })).toMatchObject({
      prompt: 'More',
      text: 'Here is more.',
    });
    await expect(chat.send('Oops', { replies: [() => expect(1).toBe(2)] })).rejects.toThrow('toBe');
  });
});
