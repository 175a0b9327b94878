import { inspect } from '../../src/index.ts';
import { channelReader } from '../../src/playwright/channels/reader.ts';
import { logOf } from '../../src/playwright/watch.ts';
import { DAMAGED_FILES, plantedReplies } from '../channels/planted.ts';
import { ON_CHANNELS } from '../channels/settings.ts';
import { command, written } from '../support/command.ts';
import { expect, test } from '../support/test.ts';

// SEED=… REPLIES=40 makes the long run of docs/accuracy.md.
const SEED = Number(process.env.SEED ?? 1);
const REPLIES = Number(process.env.REPLIES ?? 8);

test.use({
  withPanel: false,
  viewport: { width: 640, height: 400 },
  openclaw: { ...ON_CHANNELS, files: { ...ON_CHANNELS.files, ...DAMAGED_FILES } },
});
test.describe.configure({ timeout: 180_000 + REPLIES * 30_000 });

const lettersOf = (text) => text.replace(/[^\p{L}]/gu, '');
const verdictOf = ({ prompt, status, attachments }) => [prompt, status, ...attachments.map(({ outcome }) => outcome)].join(' ');
const inspectAll = async (gateway, ...more) => {
  const { stdout, stderr } = await command(['inspect', gateway.origin, '--all', '--json', ...more], {
    env: { OPENCLAW_GATEWAY_TOKEN: gateway.token },
  });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
};

for (const channel of ['telegram', 'discord']) {
  test(`${channel}: each verdict agrees with what the stand-in accepted, also when it is read afterwards`, async ({
    chat,
    page,
    gateway,
  }, info) => {
    const standIn = gateway.standIns.find((each) => each.channel === channel);
    const reader = channelReader(await logOf(page), standIn, gateway.model.script);
    const turns = [];
    for (const [index, { replies, refuse, texts, files }] of (await plantedReplies(SEED, REPLIES)).entries()) {
      const { turn, sent } = await reader.send(`${channel} ${index}.`, { replies, refuse });
      const received = lettersOf(sent.map(({ text = '' }) => text).join(''));
      const hasFile = (source) =>
        sent.some((send) => send.files.some((name) => source.startsWith(`out/${name.replace(/\.\w+$/, '.')}`)));
      const isWhole = texts.every((text) => received.includes(lettersOf(text))) && files.every(hasFile);
      const about = JSON.stringify({ replies, refuse, sent, problems: turn.problems, unknowns: turn.unknowns }, (_, value) =>
        value?.length > 200 ? value.slice(0, 200) : value,
      );
      expect.soft(['unknown', isWhole ? 'ok' : 'error'], about).toContain(turn.status);
      for (const { source, outcome } of turn.attachments)
        expect.soft(outcome, about).not.toBe(hasFile(source) ? 'rejected' : 'delivered');
      if (turn.status === 'unknown') console.log(`Unknown: ${about}`);
      turns.push(turn);
    }
    const count = (status) => turns.filter((turn) => turn.status === status).length;
    console.log(`${channel}, seed ${SEED}: ${count('ok')} ok, ${count('error')} failed, ${count('unknown')} unknown.`);
    expect.soft(count('unknown')).toBeLessThanOrEqual(REPLIES / 20);
    expect([count('ok'), count('error')]).not.toContain(0);

    const isOwn = ({ prompt }) => prompt.startsWith(channel);
    const capture = await chat.capture();
    expect.soft(inspect(capture).turns.map(({ status }) => status)).toEqual(turns.map(({ status }) => status));
    const afterwards = await inspectAll(gateway, '--since', '2h');
    expect
      .soft(afterwards.turns.filter(isOwn).map(verdictOf))
      .toEqual(turns.filter(({ status }) => status !== 'ok').map(verdictOf));

    const stored = await gateway.call({ method: 'sessions.get', params: { key: 'agent:main:main', limit: 1000 } });
    const transcript = written(
      info,
      'session.jsonl',
      stored.messages.map((message) => JSON.stringify({ type: 'message', id: message.__openclaw.id, message })).join('\n'),
    );
    const { stdout } = await command(['inspect', transcript, '--log', `${gateway.home}/gateway.log`, '--json']);
    // The log ends too soon to show that the last reply was never sent.
    expect(JSON.parse(stdout).turns.filter(isOwn).map(verdictOf).slice(0, -1)).toEqual(turns.map(verdictOf).slice(0, -1));
  });
}

test.describe(() => {
  test.use({ withPanel: true });

  test('replies in sessions that the page never loaded are found, by the command and by the panel @long', async ({
    discord,
    chat,
    page,
    gateway,
    inspect: openPanel,
  }) => {
    await discord.send('Sound file', { replies: ['MEDIA:out/chart.png'] });
    await discord.send('Lost file', { replies: ['MEDIA:out/nope.png'] });
    await page.goto(await gateway.newChat());
    await chat.send('Sound page', { replies: ['MEDIA:out/chart.png'] });
    await chat.send('Lost page', { replies: ['MEDIA:out/nope.png'] });
    await page.goto(await gateway.newChat());
    await chat.send('Here', { replies: ['Hello.'] });

    const listed = (await inspectAll(gateway)).turns.filter(({ prompt }) => /^(?:Sound|Lost|Here)/.test(prompt));
    expect(listed.map(verdictOf)).toEqual(['Lost file error rejected', 'Lost page error rejected']);

    const { panel, button, rows } = await openPanel();
    await panel.getByRole('searchbox', { name: 'Filter' }).fill('file');
    await expect(panel.getByText('only the messages that the page has loaded')).toBeVisible();
    await button('Load all sessions').click();
    await expect(rows.filter({ hasText: 'Sound file' }).getByRole('img', { name: 'no problems' })).toBeVisible();
    await expect(rows.filter({ hasText: 'Lost file' }).getByRole('img', { name: '1 problem' })).toBeVisible();
    await expect(panel.getByText(/the page has loaded|Loading all/)).toBeHidden();
  });
});
