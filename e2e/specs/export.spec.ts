import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { run } from '../../src/testing/frames.ts';
import { ROOT } from '../support/paths.ts';
import { expect, exported, OPENCLAW, test, withProse } from '../support/test.ts';

const SECRET =
  /"(?:token|password|deviceToken|signature|recoveryScope)":"([^"]{16,})"|\/cap\/([\w-]+)|mediaTicket(?:=|":")v1\.([\w-]+)\.([\w-]+)/g;

test('exports from the real gateway hold none of its secrets, and open to the same findings', async ({
  gateway,
  page,
  live: parts,
  standIn,
}, info) => {
  const secrets = new Set([gateway.token, 'urlpassword', 'signedvalue']);
  const collect = (text) => {
    for (const [, ...found] of String(text).matchAll(SECRET)) for (const secret of found.filter(Boolean)) secrets.add(secret);
  };
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => collect(payload)).on('framereceived', ({ payload }) => collect(payload)),
  );
  page.on('request', (request) => collect(request.url()));
  // The secrets of a handshake are collected from the next one.
  await page.reload();
  const { ask, panel, rows, raw, directives, findings, button, copied, documentBody } = parts;
  await ask('An unrelated reply.');
  await expect(raw).toContainText(/unrelated.*last message/s);
  const embeds =
    '[embed ref="cv_status" height="160" /]\n[embed url="/__openclaw__/canvas/documents/cv_report/index.html" height="160" /]';
  await ask(
    `Private words ${gateway.token}\n${embeds}\nMEDIA:out/chart.png\nMEDIA:out/nope.png\nMEDIA:https://sam:urlpassword@localhost/a.png?sig=signedvalue`,
  );
  const fates = ['shown', 'shown', 'delivered', 'rejected', 'rejected'];
  await expect(directives.locator('.fate')).toHaveText(fates);
  await expect(directives.locator('img.thumbnail')).toBeVisible();
  const codes = () => findings.evaluateAll((all) => all.map(({ dataset }) => dataset.code));
  const live = await codes();

  const log = await exported(parts, withProse(parts, /Save the log/), info.outputPath('log'));
  const turn = await exported(parts, withProse(parts, 'Save this turn'), info.outputPath('turn'));
  const bare = await exported(parts, 'Save this turn', info.outputPath('bare'));
  const report = await copied(() => button('Copy bug report').click());
  const [logText, turnText, bareText] = [log, turn, bare].map((file) => fs.readFileSync(file, 'utf8'));
  expect(secrets.size).toBeGreaterThan(8);
  for (const text of [logText, turnText, bareText, report])
    expect([...secrets].filter((secret) => text.includes(secret))).toEqual([]);
  expect([logText, turnText].map((text) => text.includes('unrelated'))).toEqual([true, false]);
  expect([turnText, bareText, report].map((text) => text.includes('Private words'))).toEqual([true, false, false]);
  expect(report).toMatch(/^## File not found on OpenClaw 2026\.9\.6.*delivery\/file-not-found/s);

  const { stdout } = spawnSync(process.execPath, [path.join(ROOT, '.output/lib/cli.js'), 'inspect', turn, '--json'], {
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout).turns.map(({ problems }) => problems.map(({ code }) => code))).toEqual([live]);

  await page.goto(`${standIn.origin}/plain`);
  await panel.locator('input[type=file]').setInputFiles(turn);
  await expect(panel.locator('.connection')).toContainText(path.basename(turn));
  await expect(rows).toHaveCount(1);
  await expect(directives.locator('.fate')).toHaveText(fates);
  expect(await codes()).toEqual(live);
  await expect(raw).toContainText('The export altered this text');
  await button('Show the document').click();
  await expect(documentBody()).toContainText('Script ran');
});

test('the gateway’s token in an embed’s address stays in the page, although the browser reports that request', async ({
  gateway,
  live: parts,
}, info) => {
  const { ask, chat, directives, button, copied, panel, showTab } = parts;
  const appId = 'k3Vq9ZxT7mWp2LcR8nYd';
  const documents = '/__openclaw__/canvas/documents';
  const turn = await ask(
    `[embed url="${documents}/cv_report/index.html?t=${gateway.token}&appid=${appId}" height="200" /]\n[embed url="${documents}/${gateway.token}/index.html" /]`,
  );
  await expect(directives.locator('.fate')).toHaveText(['shown', 'failed']);
  const outputs = [
    JSON.stringify(turn),
    await chat.capture(),
    await copied(() => button('Copy bug report').click()),
    fs.readFileSync(await exported(parts, withProse(parts, /Save the log/), info.outputPath('log')), 'utf8'),
    fs.readFileSync(await exported(parts, 'Save this turn', info.outputPath('bare')), 'utf8'),
  ];
  for (const output of outputs) {
    expect(output).toContain('cv_report');
    expect([gateway.token, appId].filter((secret) => output.includes(secret))).toEqual([]);
  }
  await showTab('Frames');
  await panel.getByLabel('Frames of').selectOption('all');
  await panel.getByLabel('Search frames').fill(gateway.token);
  await expect(panel.getByText('No frames match')).toBeVisible();
});

test('the dialog names the sessions that the log holds and the list does not show', async ({ staged }) => {
  const { send, rows, button, panel } = staged;
  send(run('a', 'Here.'), run('b', 'Elsewhere.', 'agent:main:payroll'));
  await expect(panel.getByLabel('Session', { exact: true })).toContainText('payroll');
  await expect(rows).toHaveCount(1);
  await button('Export').click();
  await expect(panel.getByRole('dialog')).toContainText('also saves 1 session that the list is not showing: payroll.');
  await button('Cancel').click();
  await panel.getByLabel('Session', { exact: true }).selectOption({ label: 'All sessions' });
  await button('Export').click();
  await expect(panel.getByRole('dialog')).not.toContainText('not showing');
});

const PASSWORD = 'Tr0ub4dor&3-horse/Battery#9';
test.describe(() => {
  test.use({ openclaw: { ...OPENCLAW, config: { gateway: { auth: { mode: 'password', password: PASSWORD } } } } });
  test('a password that is typed, reasoned over and answered stays in the page, and a widget runs the same from its export @long', async ({
    page,
    live: parts,
    standIn,
  }, info) => {
    const { chat, panel, raw, button, documentBody, showTab, copied, frameRows } = parts;
    const widget_code =
      '<p id="o"></p><script>let s=1;s=0;for(let i=1;i<5;i++)s+=i;const ok=s?s=s*2:0;o.textContent="Sum "+s</script>';
    const thinking = `The user said\n${PASSWORD.slice(0, 12)}\n${PASSWORD.slice(12)}\nand ${PASSWORD}`;
    await chat.send(`My password is ${PASSWORD}`, {
      replies: [
        { thinking, tools: [{ name: 'show_widget', args: { title: 'Sum', widget_code } }] },
        { thinking, text: `Noted ${PASSWORD}, and https://sam:Zq7Sekret4@example.com/.` },
      ],
    });
    await expect(raw).toContainText(/Noted •+.*From the model’s last message/s);
    await expect(documentBody()).toContainText('Sum 20');

    await raw.locator('.source').click({ clickCount: 3, position: { x: 40, y: 8 } });
    expect(await copied(() => parts.devtools.keyboard.press('Control+C'))).toMatch(/https:\/\/\w+:x+\d@example/);
    const readFirst = async () => {
      const shared = panel.getByRole('region', { name: 'What will be shared' });
      await panel.getByText('Read what will be shared').click();
      await expect(shared).toContainText('xxxxx •');
      await expect(panel.getByRole('dialog')).toContainText('best effort');
      await panel.getByLabel('Leave the prose out').uncheck();
      await expect(shared).toContainText('Noted •');
      await expect(shared.locator('mark')).toContainText([/•+/, /x+\d/]);
      await parts.devtools.screenshot({ path: info.outputPath('dialog.png') });
      await button(/Save the log/).click();
    };
    const file = await exported(parts, readFirst, info.outputPath('log'));
    expect(fs.readFileSync(file, 'utf8').replace(/\W/g, '')).not.toMatch(/Tr0ub4|horseB|Battery|Zq7Sekret/);
    await showTab('Frames');
    await panel.getByLabel('Frames of').selectOption('all');
    await panel.getByLabel('Search frames').fill('agent thinking');
    await expect(frameRows.first()).toBeVisible();
    await panel.getByLabel('Search frames').fill('Battery');
    await expect(panel.getByText('No frames match')).toBeVisible();

    await showTab('Inspect');
    await page.goto(`${standIn.origin}/plain`);
    await panel.locator('input[type=file]').setInputFiles(file);
    await button('Show the document').click();
    await expect(documentBody()).toContainText('Sum 20');
  });
});
