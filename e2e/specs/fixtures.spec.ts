import { inspect } from '../../src/index.ts';
import { sendMessage } from '../../src/playwright/composer.ts';
import { watch } from '../../src/playwright/index.ts';
import { startProxy } from '../support/proxy.ts';
import { test as base, expect, OPENCLAW } from '../support/test.ts';

const test = base.extend({ withPanel: [undefined, { option: true }] });
const messageOf = (check) => {
  try {
    check();
  } catch ({ message }) {
    return message;
  }
};

test('chat.send gives the turn: several calls, several tools, reasoning, and matchers that explain', async ({ chat, page }) => {
  expect((await chat.send('say Exactly this.')).text).toBe('Exactly this.');
  const widget = (title) => ({ name: 'show_widget', args: { title, widget_code: `<p>${title}</p>` } });
  const turn = await chat.send('Report, please', {
    replies: [
      { thinking: 'Two widgets.', tools: [widget('One'), widget('Two')] },
      'Here.\nMEDIA:out/report.csv\nMEDIA:out/nope.csv',
    ],
  });
  expect(turn).toShowEmbed('One');
  expect(turn).toShowEmbed('Two');
  expect(turn).toDeliver('./out/report.csv');
  expect(turn).not.toDeliver('out/nope.csv');
  expect(turn).toHaveProblem('delivery/file-not-found');
  expect(turn).not.toHaveNoProblems();
  expect(messageOf(() => expect(turn).toDeliver('out/nope.csv'))).toMatch(
    /error\[delivery\/file-not-found\].*help: Check that out\/nope\.csv exists/s,
  );
  expect(messageOf(() => expect(turn).not.toHaveProblem('delivery/typo'))).toContain('no problem code');
  const unknown = { ...turn, attachments: [{ source: 'a.png', outcome: 'unknown', trail: [] }] };
  for (const expectation of [expect(unknown), expect(unknown).not])
    expect(messageOf(() => expectation.toDeliver('a.png'))).toContain('not known');
  for (const expectation of [
    expect({ ...turn, status: 'unknown', problems: [] }),
    expect({ ...turn, status: 'unknown', problems: [] }).not,
  ])
    expect(messageOf(() => expectation.toHaveNoProblems())).toContain('not known');
  // An open page goes on reporting, such as a widget's new size, so two readings of it need not be of the same events.
  await page.close();
  expect(inspect(await chat.capture()).turns).toEqual(await chat.turns());
});

test('a test gets back the time that it waited for a turn, and no more @long', async ({ chat }, info) => {
  const [limit, started] = [info.timeout, Date.now()];
  await chat.send('say Hello.');
  expect(info.timeout).toBeGreaterThan(limit);
  expect(info.timeout - limit).toBeLessThanOrEqual(Date.now() - started);
});

test.describe(() => {
  test.use({ openclaw: { ...OPENCLAW, documents: { cv_bad: '<p>Hi</p>\n<script>null.length</script>' } } });
  test('with no extension, an error that a widget throws as it starts is heard every time', async ({ chat }) => {
    for (const count of [1, 2, 3, 4]) {
      const { problems } = await chat.send(`Widget ${count}`, { replies: ['[embed ref="cv_bad" /]'] });
      expect(problems).toMatchObject([{ code: 'widget/script-error', message: expect.stringContaining('at line 2') }]);
    }
  });
});

test('watch follows an ordinary page through a reload, with no extension', async ({ page, context, gateway }) => {
  const watcher = await watch(page);
  await page.goto(await gateway.newChat());
  const byUrl = '/__openclaw__/canvas/documents/cv_gone/index.html';
  expect(await watcher.nextTurn(() => sendMessage(page, `say [embed url="${byUrl}" /] Private words`))).toHaveProblem(
    'load/not-found',
  );
  await page.reload();
  expect(await watcher.nextTurn(() => sendMessage(page, 'say MEDIA:out/chart.png'))).toDeliver('out/chart.png');
  expect(await watcher.turns()).toHaveLength(2);
  expect(await watcher.capture({ prose: false })).not.toMatch(new RegExp(`Private|${gateway.token}`));
  expect(context.serviceWorkers().filter((worker) => !worker.url().startsWith(gateway.origin))).toEqual([]);
});

test('frames that a busy page had not let the recorder read outlast a reload', async ({ page, chat, gateway }) => {
  const hold = Promise.withResolvers();
  gateway.model.script.set('Go on', [{ text: 'It has begun.\nAll done.', held: hold.promise }]);
  await sendMessage(page, 'Go on');
  await expect(page.getByText('It has begun.').first()).toBeVisible();
  // As on a starved page, the recorder's own task never comes, and each slice of time is used up at once.
  await page.evaluate(() => {
    let clock = performance.now();
    performance.now = () => (clock += 10);
    MessagePort.prototype.postMessage = () => {};
  });
  hold.resolve();
  await expect(page.getByText('All done.').first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Stop generating' })).toHaveCount(0);
  await page.reload();
  await expect.poll(chat.turns).toMatchObject([{ textSource: 'end of run' }]);
});

test('asking for the panel brings the extension, and both see the turn once', async ({ chat, panel }) => {
  expect(await chat.send('say MEDIA:out/note.wav')).toDeliver('out/note.wav');
  await expect(panel.getByRole('listbox', { name: 'Turns' }).getByRole('option')).toHaveCount(1);
  await expect(panel.locator('.fate')).toHaveText('delivered');
});

const onOwnGateway = test.extend({
  openclaw: async ({ workerGateway }, use) => {
    const { origin, token } = await workerGateway.with(OPENCLAW);
    await use({ url: `${origin}/#token=${token}` });
  },
});

onOwnGateway('a gateway given by its address gets a new conversation', async ({ chat }) => {
  expect(await chat.send('say Own words.')).toMatchObject({
    text: 'Own words.',
    sessionKey: expect.stringMatching(/^agent:main:test-/),
  });
  await expect(chat.send('Hello', { replies: ['Hi'] })).rejects.toThrow('has its own');
});

test('a message sent while the page changes sessions goes to the pane that takes over @long', async ({ page }) => {
  const pane = (state) =>
    `<openclaw-chat-pane ${state}><p class="chat-group">Earlier</p><div class="agent-chat__input"><textarea></textarea></div>
     <button class="chat-send-btn--send">Send</button></openclaw-chat-pane>`;
  await page.setContent(`<openclaw-app>${pane('class="chat-pane-cache__pane--active" inert')}${pane('')}</openclaw-app>`);
  await page.evaluate(() => {
    const [leaving, coming] = document.querySelectorAll('openclaw-chat-pane');
    const composer = coming.querySelector('textarea');
    coming.querySelector('button').onclick = () => ([document.title, composer.value] = [composer.value, '']);
    setTimeout(() => ([coming.className, leaving.className] = [leaving.className, '']), 1500);
  });
  await sendMessage(page, 'Hello');
  await expect(page).toHaveTitle('Hello');
});

const behindProxy = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  faults: async ({}, use) => use({}),
  chatUrl: async ({ own, gateway, faults }, use) => use(await gateway.newChat((await own(startProxy(gateway, faults))).origin)),
});

behindProxy('a message that the page queues behind an outdated history is sent, once', async ({ chat, page, faults }) => {
  const [history, lastNews] = [Promise.withResolvers(), Promise.withResolvers()];
  let hasSent = false;
  faults.onSent = ({ method }) => (hasSent ||= method === 'chat.send');
  faults.onFrame = ({ payload }, name) => {
    if (name === 'sessions.changed' && payload.phase === 'end') lastNews.resolve();
    return hasSent && name === 'chat.history' && history.promise;
  };
  await chat.send('say One.');
  // News of the session would make the page look at its queue by itself.
  await lastNews.promise;
  const second = chat.send('say Two.');
  await expect(page.locator('.chat-queue')).toContainText('say Two.');
  history.resolve();
  expect((await second).text).toBe('Two.');
  await expect(page.locator('.chat-queue')).toHaveCount(0);
  await chat.send('say Three.');
  expect((await chat.turns()).map(({ text }) => text)).toEqual(['One.', 'Two.', 'Three.']);
});

test('what the page folds away is recorded as folded, and raises no alarm @long', async ({ chat, page }) => {
  // Only the sessions that the page makes have folds.
  await Promise.all([page.waitForEvent('framenavigated'), sendMessage(page, '/new')]);
  const replies = [{ text: 'Let me look.', tools: [{ name: 'read', args: { path: 'out/chart.png' } }] }, 'All done.'];
  await chat.send('Look', { replies });
  await expect(page.locator('.chat-work-group')).toBeVisible();
  await expect.poll(async () => JSON.parse(await chat.capture()).events.some(({ folded }) => folded)).toBe(true);
  expect((await chat.turns()).flatMap(({ problems }) => problems)).toEqual([]);
});

test('a message whose first click on Send is ignored goes out once @long', async ({ chat, page }) => {
  // The page does this by itself only now and then, as it connects.
  await page.evaluate(() => addEventListener('click', (event) => event.stopPropagation(), { capture: true, once: true }));
  await chat.send('say One.');
  await chat.send('say Two.');
  expect((await chat.turns()).map(({ text }) => text)).toEqual(['One.', 'Two.']);
});
