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
  await expect(rejected).toContainText(/details\.mediaUrls.*attachments\[0\]\.file/s);
  await expect(directives.locator('.tool summary')).toHaveText([/give/, /give/, /give/, /message/]);
  await directives.locator('.tool summary').first().click();
  await expect(directives.locator('.tool').first()).toContainText(/arguments.*result.*Ready/s);
  await expect(page.locator('img.chat-message-image, .chat-assistant-attachment-card')).toHaveCount(0);

  const thrown = await ask({ tools: [{ name: 'give', args: { fail: 'The plotter is out of ink' } }] }, 'Sorry.');
  expect(thrown.problems).toMatchObject([{ code: 'delivery/tool-error', message: expect.stringContaining('out of ink') }]);

  const mended = await ask(
    { tools: [give({ details: { media: { mediaUrl: path('chart.png') } } })] },
    `MEDIA:${path('chart.png')}`,
  );
  expect(mended).toDeliver(path('chart.png'));
  expect(mended).toHaveNoProblems();
});

test('an MCP App is traced with its console, and its preview answers no tool call', async ({ live }) => {
  const { ask, panel, documentBody } = live;
  const turn = await ask({ tools: [{ name: 'viz__chart', args: { total: 42, calls: true } }] }, 'The chart is above.');
  expect(turn).toShowEmbed('chart');
  expect(turn).toHaveNoProblems();
  await expect(panel.getByRole('region', { name: 'Console in the page' })).toContainText('drawn {total: 42, calls: true}');
  await expect(documentBody()).toContainText('Total 42');
  await expect(panel.getByRole('region', { name: 'Console in the preview' })).toContainText('leaves tools/call unanswered');
});
