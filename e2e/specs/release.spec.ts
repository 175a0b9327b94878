import fs from 'node:fs';
import { normalize } from '../../src/index.ts';
import { releaseFor } from '../../src/openclaw/releases.ts';
import { logOf } from '../../src/playwright/watch.ts';
import { TYPE_SAMPLES } from '../release/file-types.ts';
import { expect, OPENCLAW, test } from '../support/test.ts';
import { pageShows } from '../truth/reading.ts';

const { RELEASE = OPENCLAW.release } = process.env;

test.use({ openclaw: { ...OPENCLAW, release: RELEASE, config: {} }, withPanel: false });

test(`the main path on ${RELEASE} goes as its row says`, async ({ chat, page, gateway }) => {
  const { wire, page: traits, rules } = releaseFor(RELEASE);
  const { events, log } = await logOf(page);
  const hasFrame = (name, words = '') => events.some((event) => event.name === name && event.text.includes(words));
  // In one conversation, 2026.5.22 loses a prompt that closely follows a run, and 2026.8 fails every run after a delivered file.
  const inNewChat = async (prompt, reply) => {
    await page.goto(await gateway.newChat());
    return chat.send(prompt, { replies: [reply] });
  };

  const embed = await chat.send('One', { replies: ['[[reply_to:42]] Status.\n[embed ref="cv_status" title="Status" /]\nDone.'] });
  await expect.poll(() => pageShows(page, { kind: 'embed', lookFor: 'Script ran' })).toBe(true);
  expect.soft(embed).toShowEmbed('cv_status');
  expect.soft(embed).toHaveNoProblems();
  expect.soft(hasFrame('canvas.document.view'), 'page.loadsById').toBe(traits.loadsById);
  expect.soft(hasFrame('session.message', '"replyToId":"42"'), 'wire.removesTags').toBe(wire.removesTags);
  expect.soft('localMediaPreviewRoots' in log.gateway.settings.config, 'page.checksFolders').toBe(traits.checksFolders);

  // Whether a relative path is drawn depends on the gateway and the page together, so only the page can be the measure.
  const relative = await inNewChat('Two', 'Table.\nMEDIA:out/report.csv');
  const isDelivered = relative.attachments[0].outcome === 'delivered';
  await expect.poll(() => pageShows(page, { kind: 'file', lookFor: 'report.csv' }), 'the relative path').toBe(isDelivered);
  expect.soft(isDelivered, 'a relative path arrives').toBe(rules.showsRelativePaths || wire.storesOutcomes);
  if (isDelivered) expect.soft(relative).toHaveNoProblems();

  const [present, missing] = ['chart', 'nope'].map((name) => `${gateway.workspace}/out/${name}.png`);
  const files = await inNewChat('Three', `Files.\nMEDIA:${present}\nMEDIA:${missing}`);
  await expect.poll(() => pageShows(page, { kind: 'file', lookFor: 'chart.png' })).toBe(true);
  expect.soft(files).toDeliver(present);
  expect.soft(files).not.toDeliver(missing);
  // The gateway of 2026.5.12 can itself fail on the check of a missing file.
  const checkFailed = events.some(({ url, status }) => url?.includes('nope.png') && status === 500);
  expect.soft(files).toHaveProblem(checkFailed ? 'load/failed' : 'delivery/file-not-found');
  const hasErrorBlock = events.some(({ text }) => text?.includes('"attachment_error"'));
  expect.soft(hasErrorBlock, 'wire.storesOutcomes').toBe(wire.storesOutcomes);
  expect((await chat.turns()).map(({ text }) => /Status|Files|Table/.exec(text)?.[0])).toEqual(['Status', 'Table', 'Files']);
});

test(`the file types that ${RELEASE} refuses are those that we predict`, async ({ gateway, chat }) => {
  test.skip(!releaseFor(RELEASE).wire.storesOutcomes, 'Older gateways leave a web chat’s files to the page.');
  const names = Object.keys(TYPE_SAMPLES);
  for (const name of names) fs.writeFileSync(`${gateway.workspace}/${name}`, TYPE_SAMPLES[name]);
  const { problems } = await chat.send('Types', { replies: [names.map((name) => `MEDIA:./${name}`).join('\n')] });
  const isRefused = (name) =>
    problems.some(({ code, message }) => code === 'delivery/unsupported-format' && message.includes(name));
  expect(names.filter((name) => normalize(`MEDIA:./${name}`, { release: RELEASE }).problems.length)).toEqual(
    names.filter(isRefused),
  );
});
