import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { awaitChat, sendMessage } from '../../src/playwright/composer.ts';
import { ROOT } from '../support/paths.ts';
import { startSampleGateway } from '../support/sample-gateway.ts';
import { ask, expect, exported, test } from '../support/test.ts';

const SECRET =
  /"(?:token|password|deviceToken|signature|recoveryScope)":"([^"]{16,})"|\/cap\/([\w-]+)|mediaTicket(?:=|":")v1\.([\w-]+)\.([\w-]+)/g;

test('exports from the real gateway hold none of its secrets, and open to the same findings', async ({
  gateway,
  chrome,
  tab,
  inspect,
  standIn,
}, info) => {
  const secrets = new Set([gateway.token, 'urlpassword', 'signedvalue']);
  const collect = (text) => {
    for (const [, ...found] of String(text).matchAll(SECRET)) for (const secret of found.filter(Boolean)) secrets.add(secret);
  };
  tab.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => collect(payload)).on('framereceived', ({ payload }) => collect(payload)),
  );
  tab.on('request', (request) => collect(request.url()));
  await tab.goto(await gateway.newChat());
  const parts = await inspect();
  const { panel, rows, raw, directives, findings, button, copied, documentBody } = parts;
  await ask(gateway, tab, 'An unrelated reply.');
  await expect(raw).toContainText(/unrelated.*end of run/s);
  const embeds =
    '[embed ref="cv_status" height="160" /]\n[embed url="/__openclaw__/canvas/documents/cv_report/index.html" height="160" /]';
  await ask(
    gateway,
    tab,
    `Private words ${gateway.token}\n${embeds}\nMEDIA:out/chart.png\nMEDIA:out/nope.png\nMEDIA:https://sam:urlpassword@localhost/a.png?sig=signedvalue`,
  );
  const fates = ['shown', 'shown', 'delivered', 'rejected', 'rejected'];
  await expect(directives.locator('.fate')).toHaveText(fates);
  await expect(directives.locator('img.thumbnail')).toBeVisible();
  const codes = () => findings.evaluateAll((all) => all.map(({ dataset }) => dataset.code));
  const live = await codes();

  const log = await exported(chrome, parts, /Save the log/, info.outputPath('log'));
  const turn = await exported(chrome, parts, 'Save this turn', info.outputPath('turn'));
  const withoutProse = async () => {
    await expect(panel.getByRole('dialog')).toContainText('Chat text');
    await panel.getByLabel('Leave the prose out').check();
    await button('Save this turn').click();
  };
  const bare = await exported(chrome, parts, withoutProse, info.outputPath('bare'));
  const report = await copied(() => button('Copy bug report').click());
  const [logText, turnText, bareText] = [log, turn, bare].map((file) => fs.readFileSync(file, 'utf8'));
  expect(secrets.size).toBeGreaterThan(8);
  for (const text of [logText, turnText, bareText, report])
    expect([...secrets].filter((secret) => text.includes(secret))).toEqual([]);
  expect([logText, turnText].map((text) => text.includes('unrelated'))).toEqual([true, false]);
  expect([turnText, bareText].map((text) => text.includes('Private words'))).toEqual([true, false]);
  expect(report).toMatch(/OpenClaw: 2026\.9\.6.*delivery\/file-not-found/s);

  const { stdout } = spawnSync(process.execPath, [path.join(ROOT, '.output/lib/cli.js'), 'inspect', turn, '--json'], {
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout).turns.map(({ problems }) => problems.map(({ code }) => code))).toEqual([live]);

  await tab.goto(`${standIn.origin}/plain`);
  await panel.locator('input[type=file]').setInputFiles(turn);
  await expect(panel.locator('.connection')).toContainText(path.basename(turn));
  await expect(rows).toHaveCount(1);
  await expect(directives.locator('.fate')).toHaveText(fates);
  expect(await codes()).toEqual(live);
  await button('Show the document').click();
  await expect(documentBody()).toContainText('Script ran');
});

test('a password that is typed, reasoned over and answered stays in the page, and a widget runs the same from its export', async ({
  own,
  chrome,
  tab,
  inspect,
  standIn,
}, info) => {
  const password = 'Tr0ub4dor&3-horse/Battery#9';
  const gateway = await own(startSampleGateway({ config: { gateway: { auth: { mode: 'password', password } } } }));
  const reasoned = new Promise((resolve) =>
    tab.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => payload.includes('"stream":"thinking"') && resolve()),
    ),
  );
  await tab.goto(await gateway.newChat());
  await awaitChat(tab, password);
  const parts = await inspect();
  const { panel, raw, button, documentBody, showTab, copied } = parts;
  const widget_code =
    '<p id="o"></p><script>let s=1;s=0;for(let i=1;i<5;i++)s+=i;const ok=s?s=s*2:0;o.textContent="Sum "+s</script>';
  const thinking = `The user said\n${password.slice(0, 12)}\n${password.slice(12)}\nand ${password}`;
  const prompt = `My password is ${password}`;
  gateway.model.script.set(prompt, [
    { thinking, tools: [{ name: 'show_widget', args: { title: 'Sum', widget_code } }] },
    { thinking, text: `Noted ${password}, and https://sam:Zq7Sekret4@example.com/.` },
  ]);
  await sendMessage(tab, prompt);
  await reasoned;
  await expect(raw).toContainText(/Noted •+.*From: end of run/s);
  await expect(documentBody()).toContainText('Sum 20');

  await raw.locator('.source').click({ clickCount: 3, position: { x: 40, y: 8 } });
  expect(await copied(() => parts.devtools.keyboard.press('Control+C'))).toMatch(/https:\/\/\w+:x+\d@example/);
  const readFirst = async () => {
    await panel.getByText('Read what will be shared').click();
    await expect(panel.getByRole('region', { name: 'What will be shared' })).toContainText('Noted •');
    await parts.devtools.screenshot({ path: info.outputPath('dialog.png') });
    await button(/Save the log/).click();
  };
  const file = await exported(chrome, parts, readFirst, info.outputPath('log'));
  expect(fs.readFileSync(file, 'utf8').replace(/\W/g, '')).not.toMatch(/Tr0ub4|horseB|Battery|Zq7Sekret/);
  await showTab('Frames');
  await panel.getByLabel('Frames of').selectOption('all');
  await panel.getByLabel('Search frames').fill('Battery');
  await expect(panel.getByText('No frames match')).toBeVisible();

  await showTab('Inspect');
  await tab.goto(`${standIn.origin}/plain`);
  await panel.locator('input[type=file]').setInputFiles(file);
  await button('Show the document').click();
  await expect(documentBody()).toContainText('Sum 20');
});
