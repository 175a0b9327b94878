import fs from 'node:fs';
import { inspect } from '../../src/index.ts';
import { CHANNEL_FILES, PDF } from '../channels/files.ts';
import { DAMAGED_FILES } from '../channels/planted.ts';
import { ON_CHANNELS } from '../channels/settings.ts';
import { CHANNEL } from '../remedies/channel.ts';
import { follow } from '../remedies/follow.ts';
import { expect, OPENCLAW, test } from '../support/test.ts';

const openclaw = {
  release: OPENCLAW.release,
  files: { ...OPENCLAW.files, ...CHANNEL_FILES, ...DAMAGED_FILES },
  documents: OPENCLAW.documents,
};
const codesOf = ({ problems }) => problems.map(({ code }) => code);

function outsidePdf(info) {
  const file = info.outputPath('far.pdf');
  fs.writeFileSync(file, PDF);
  return file;
}

test.describe('as the fixture sets it up', () => {
  test.use({ openclaw, withPanel: false });

  test('a voice note, a file from outside the workspace, and one that is missing', async ({ telegram, chat }, info) => {
    const voice = await telegram.send('Read it to me', { replies: ['[[audio_as_voice]]\nMEDIA:out/voice-1.ogg'] });
    expect(voice.sent).toEqual([{ kind: 'voice', files: ['voice-1.ogg'] }]);
    expect(voice.turn).toHaveNoProblems();
    expect(voice.turn.attachments[0].trail.map(({ name }) => name)).toEqual(['written', 'parsed', 'gateway', 'sent']);

    const far = await telegram.send('The paper', { replies: [`MEDIA:${outsidePdf(info)}`] });
    expect(far.sent).toEqual([{ kind: 'document', files: ['far.pdf'] }]);
    expect(far.turn).toHaveNoProblems();

    const missing = await telegram.send('The rest', { replies: ['Here.\nMEDIA:out/nope.png\nMEDIA:out/page.html'] });
    expect(codesOf(missing.turn)).toEqual(expect.arrayContaining(['delivery/file-not-found', 'delivery/unsupported-format']));
    expect(missing.turn.sends).toEqual(missing.sent);

    const web = await chat.send('And here?', { replies: ['MEDIA:out/chart.png'] });
    expect(web).toHaveNoProblems();
    expect(web.channel).toBeUndefined();
    const { turns } = inspect(await chat.capture({ prose: false }));
    expect(turns.map(({ status, channel }) => [status, channel?.outcome])).toEqual([
      ['ok', 'sent'],
      ['ok', 'sent'],
      ['error', 'sent'],
      ['ok', undefined],
    ]);
  });
});

test.describe('with the default streaming', () => {
  test.use({ openclaw: ON_CHANNELS, withPanel: false });

  for (const row of CHANNEL.filter(({ streams }) => streams))
    test(`${row.code}: ${row.cause}`, ({ telegram, gateway }) => follow(row, { telegram, gateway }));
});

test.describe('without drafts', () => {
  test.use({ openclaw: { ...openclaw, telegram: true }, withPanel: false });

  for (const row of CHANNEL.filter(({ streams, untried }) => !streams && !untried))
    test(`${row.code}: ${row.cause}`, ({ telegram, gateway }) => follow(row, { telegram, gateway }));

  test('a reply that only repeats the message tool’s call is not sent, and raises no alarm', async ({ telegram }) => {
    const message = 'Here is this week’s chart.';
    for (const media of ['out/chart.png', undefined]) {
      const call = { tools: [{ name: 'message', args: { action: 'send', message, media } }] };
      const { turn, sent } = await telegram.send(`Chart ${media}`, {
        replies: [call, media ? `${message}\nMEDIA:${media}` : message],
      });
      expect(sent).toHaveLength(1);
      expect(turn).toMatchObject({ sends: sent, status: 'ok' });
    }
  });

  test('the stand-in refuses what Telegram refuses', async ({ telegram }) => {
    const elsewhere = { tools: [{ name: 'message', args: { action: 'send', target: '999', message: 'Hello.' } }] };
    const { turn, sent } = await telegram.send('Tell them', { replies: [elsewhere, '[[reply_to:99999]] I could not.'] });
    expect(sent).toEqual([{ kind: 'text', text: 'I could not.', files: [] }]);
    expect(turn.problems).toMatchObject([{ message: expect.stringContaining('chat not found') }]);
    expect(turn.outputs.map(({ outcome }) => outcome)).toContain('delivered');
  });

  test.describe(() => {
    test.use({ withPanel: true });
    test('the panel names the channel, and shows what the reader gets', async ({ telegram, live, page }) => {
      const { ask, rows, canvas, finding, directive, panel } = live;
      const reply = '[[audio_as_voice]] [embed ref="cv_status" /]\nMEDIA:out/note.wav';
      const { sent } = await telegram.send('Status?', { replies: [reply] });
      expect(sent).toEqual([{ kind: 'audio', text: '[embed ref="cv_status" /]', files: ['note.wav'] }]);
      await expect(rows).toContainText(['Telegram']);
      await expect(finding('embed/wrong-surface')).toBeVisible();
      await expect(directive('[[audio_as_voice]]').locator('.fate')).toHaveText('ignored');
      await expect(directive('out/note.wav').locator('.fate').first()).toHaveText('delivered');
      await expect(canvas.locator('.bubble')).toHaveText([/audio note\.wav\[embed ref="cv_status" \/\]/]);

      await ask('From the page.');
      await page.reload();
      await expect(rows).toHaveCount(2);
      await panel.getByRole('searchbox', { name: 'Filter' }).fill('has:channel');
      await expect(rows).toHaveText([/Telegram/]);
    });
  });
});
