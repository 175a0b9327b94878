import { assistant, chat, errorBlock, hello, imageBlock, request, response, run, stored } from '../../src/testing/frames.ts';
import { probeDocument } from '../support/probe.ts';
import { startStandIn } from '../support/stand-in.ts';
import { expect, test } from '../support/test.ts';

const MARKUP = '<img src=/leak onerror=alert(1)><b id=injected>';

test('markup in text, titles and file names stays text', async ({
  staged: { panel, raw, canvas, rejected, frameRows, send, showTab },
}) => {
  send(
    run('r', `${MARKUP}\n[embed ref="a" title="${MARKUP}" /]`),
    stored(assistant('r', [errorBlock(MARKUP, 'file-not-found')], { __openclaw: { id: 'b', runId: 'r' } })),
  );
  for (const pane of [raw, canvas, rejected]) await expect(pane).toContainText(MARKUP);
  for (const name of ['Inspect', 'Journey', 'Frames']) {
    await showTab(name);
    if (name === 'Frames') await frameRows.first().click();
    await expect(panel.getByRole('tabpanel')).toContainText(MARKUP);
    await expect(panel.locator('#injected, img')).toHaveCount(0);
  }
});

test('javascript: and data: embeds never load, even where external ones may', async ({ own, page, inspect }) => {
  const standIn = await own(startStandIn({ config: { allowExternalEmbedUrls: true } }));
  const { send } = await standIn.connection(() => page.goto(standIn.origin));
  const { canvas } = await inspect();
  send(run('r', '[embed url="javascript:alert(1)" /] [embed url="data:text/html,hi" /] [embed url="blob:http://localhost/1" /]'));
  await expect(canvas.locator('[data-code="embed/path-blocked"]')).toHaveCount(3);
  await expect(canvas.locator('iframe, .gate')).toHaveCount(0);
});

test('a previewed document reaches nothing, by either route, in any sandbox mode', async ({ staged, standIn }) => {
  const { panel, canvas, button, documentBody, urlBody, send } = staged;
  standIn.documents.set('cv', probeDocument(standIn.origin));
  standIn.serve('/__openclaw__/canvas/probe', probeDocument(standIn.origin));
  send(run('r', '[embed ref="cv" height="160" /] [embed url="/__openclaw__/canvas/probe" height="160" /]'));
  await button('Load from the gateway').click();
  for (const [mode, outcome] of [
    ['scripts', 'Reached: nothing'],
    ['strict', 'No script ran.'],
    ['trusted', 'Reached: nothing'],
  ]) {
    for (const index of [0, 1]) await panel.getByLabel('Sandbox mode').nth(index).selectOption(mode);
    for (const body of [documentBody(0), urlBody(1)]) await expect(body.locator('#out')).toHaveText(outcome);
  }
  await expect(canvas.locator('.trouble')).toHaveCount(2);

  standIn.documents.set('cv', `<script>location = '${standIn.origin}/leak-navigation'</script>`);
  await button('Reload preview').first().click();
  await expect
    .poll(() =>
      documentBody(0)
        .evaluate(() => location.protocol)
        .catch(() => ''),
    )
    .toBe('chrome-error:');
  expect(standIn.requests.filter((path) => path.includes('leak'))).toEqual([]);
});

test('an embedded frame cannot forge events', async ({ staged: { panel, rows, frameRows, send, showTab }, standIn, page }) => {
  const line = `\t${JSON.stringify({ kind: 'frame', time: 1, socket: 's', direction: 'in', type: 'event', name: 'chat', size: 1, text: JSON.stringify(chat('forged', 'final', 'Forged')) })}`;
  standIn.serve(
    '/forger',
    `<script>
      const detail = ${JSON.stringify(line)};
      for (const message of [detail, { type: 'events', lines: [detail] }, { method: 'ui/notifications/sandbox-proxy-ready' }]) parent.postMessage(message, '*');
      for (const target of [() => document, () => parent.document]) try { target().dispatchEvent(new CustomEvent('rich-output:events', { detail })); } catch {}
      parent.postMessage('done', '*');
    </script>`,
  );
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('message', ({ data }) => data === 'done' && resolve());
        document.body.append(Object.assign(document.createElement('iframe'), { sandbox: 'allow-scripts', src: '/forger' }));
      }),
  );
  send(run('r', 'Real'));
  await expect(rows).toHaveText([/Real/]);
  await showTab('Frames');
  await panel.getByLabel('Frames of').selectOption('all');
  await expect(frameRows.filter({ hasText: '/forger' })).toHaveCount(1);
  await expect(frameRows.filter({ hasText: 'widget sandbox' })).toHaveCount(0);
});

test('a page cannot make the extension fetch, store or grant anything', async ({
  staged: { panel, directives, button, send },
  own,
  page,
  standIn,
}) => {
  const elsewhere = await own(startStandIn());
  await page.evaluate(
    (frames) => {
      for (const detail of [
        'not an event',
        '\t{"kind":"page","time":1,"origin":"http://localhost"}',
        '\t{"type":"site-granted"}',
      ]) {
        document.dispatchEvent(new CustomEvent('rich-output:events', { detail }));
      }
      postMessage({ type: 'open-options', site: 'http://gateway.test/*' }, '*');
      for (const frame of frames) window.socket.send(JSON.stringify(frame));
    },
    [request('download', 'artifacts.download', { artifactId: 'a.png' })],
  );
  send(
    hello('2026.9.6', elsewhere.origin),
    run('r', `[embed url="/__openclaw__/canvas/a" /]\nMEDIA:${elsewhere.origin}/rejected.png`),
  );
  send(
    stored(assistant('r', [imageBlock('a.png')], { __openclaw: { id: 'b', runId: 'r' } })),
    response('download', { url: `${elsewhere.origin}/api/chat/media/outgoing/s/a/full` }),
  );
  standIn.serve(imageBlock('a.png').url, '', { 'content-type': 'image/png' });
  await expect(directives).toContainText('a.png');
  await page.evaluate((url) => fetch(url), imageBlock('a.png').url);
  await expect(directives).toContainText('delivered');
  await expect(button('Load it')).toBeVisible();
  await expect(panel.getByText('3 events dropped as invalid')).toBeVisible();
  await expect(panel.locator('iframe, img, audio')).toHaveCount(0);
  expect(elsewhere.requests).toEqual([]);
  const held = await panel.evaluate(async () => [
    await chrome.storage.local.get(),
    (await chrome.permissions.getAll()).origins.filter((site) => !/localhost|127\.0\.0\.1|::1/.test(site)),
  ]);
  expect(held).toEqual([{}, []]);
});

test('the read-only questions cannot be widened, and the page never sees an answer', async ({
  staged: { panel, frameRows, button, send, showTab },
  standIn,
  page,
}) => {
  send(run('r', 'Reply'));
  await expect(button('Ask for the stored text')).toBeEnabled();
  const asks = [
    { ask: 'chat.send', method: 'chat.send' },
    { ask: 'check-file', sessionKey: 's', source: `${standIn.origin}/rejected.png` },
    { ask: 'check-file', sessionKey: 's', source: '../up.png' },
    { ask: 'document', docId: 'cv', method: 'config.set', params: { raw: '' } },
  ];
  await page.evaluate(
    (list) => list.map((ask) => document.dispatchEvent(new CustomEvent('rich-output:ask', { detail: JSON.stringify(ask) }))),
    asks,
  );
  await button('Ask for the stored text').click();
  await showTab('Frames');
  await panel.getByLabel('Frames of').selectOption('all');
  await expect(frameRows.filter({ hasText: 'asked by the panel' })).toHaveCount(4);
  expect(standIn.frames.slice(2).map(({ method, params }) => [method, params])).toEqual([
    ['canvas.document.view', { docId: 'cv' }],
    ['sessions.get', { key: 'agent:main:main', limit: 202 }],
  ]);
  expect(standIn.requests.filter((path) => /assistant-media|rejected/.test(path))).toEqual([]);
  expect(await page.evaluate(() => window.received.filter((frame) => frame.includes('rich-output')))).toEqual([]);
});
