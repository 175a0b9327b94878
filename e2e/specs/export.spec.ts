import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/paths.ts';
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
