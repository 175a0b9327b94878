import { video } from '../remedies/files.ts';
import { follow } from '../remedies/follow.ts';
import { asker, expect, OPENCLAW, test } from '../support/test.ts';

const documents = {
  cv_bad: '<p>Hi</p><script>null.length</script>',
  cv_button: '<button onclick="null.length">Break</button>',
};
const files = { ...OPENCLAW.files, 'out/noise.wav': 'not audio', 'out/noise.mp4': 'not video', 'out/clip.mp4': video(0.01) };
test.use({ openclaw: { ...OPENCLAW, documents, files } });

test('a pause changes no settled row, but for a widget that throws during it', async ({ page, live }) => {
  const { ask, rows, button, panel, finding } = live;
  const labels = () => rows.locator('.status').evaluateAll((icons) => icons.map((icon) => icon.ariaLabel));
  await ask('[embed ref="cv_bad" /]');
  await ask('MEDIA:out/chart.png');
  await ask('[embed ref="cv_button" /]');
  await expect.poll(labels).toEqual(['1 problem', 'no problems', 'no problems']);

  await button('Pause recording').click();
  const widget = page.locator('iframe').last().contentFrame().locator('iframe').contentFrame();
  await widget.getByRole('button', { name: 'Break' }).click();
  await expect.poll(labels).toEqual(['1 problem', 'no problems', 'unknown']);
  await expect(finding('turn/frames-missing')).toContainText('paused');
  await button('Resume recording').click();

  await ask('MEDIA:out/nope.png');
  await expect.poll(labels).toEqual(['1 problem', 'no problems', 'unknown', '1 problem']);
  await expect(panel.locator('.finding[data-code="turn/frames-missing"]')).toHaveCount(0);
});

test('a turn ends only once its player has tried the file @long', async ({ chat }) => {
  const ask = asker(chat);
  for (const reply of ['MEDIA:out/noise.mp4', 'MEDIA:out/noise.wav', '[[audio_as_voice]]\nMEDIA:out/noise.wav'])
    expect(await ask(reply), reply).toHaveProblem('load/wrong-content-type');
  expect(await ask('MEDIA:out/note.wav')).toHaveNoProblems();
});

test('a file beside NO_REPLY is said to be hidden, and the page agrees', async ({ chat, page }) => {
  const ask = asker(chat);
  expect(await ask('NO_REPLY\nMEDIA:out/chart.png')).toHaveProblem('reply/hidden-files');
  expect(await ask('MEDIA:out/chart.png')).toHaveNoProblems();
  await expect(page.locator('img.chat-message-image')).toHaveCount(1);
});

test('`send` brings its reply on screen when tall players have left the page behind @long', async ({ chat, page }) => {
  await page.setViewportSize({ width: 900, height: 700 });
  const ask = asker(chat);
  for (let turn = 0; turn < 5; turn++) expect(await ask('MEDIA:out/clip.mp4')).toHaveNoProblems();
});

// A row in the table of remedies would mark this code's general remedy as proved, and this is another.
test('NO_REPLY after words and a file doubles the words, and leaving it out fixes that @long', ({ chat }) => {
  const ask = asker(chat);
  return follow({
    code: 'turn/doubled',
    cause: 'NO_REPLY beside words and a file',
    break: () => ask('The chart.\nMEDIA:out/chart.png\nNO_REPLY'),
    says: /Leave NO_REPLY out/,
    fix: () => ask('The chart.\nMEDIA:out/chart.png'),
  });
});
