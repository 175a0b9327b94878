import { sendMessage } from '../composer.ts';
import { until } from '../wait.ts';

/** What the demo asks, and what the scripted model answers. */
const TOUR = new Map([
  ['Show me a voice note', { text: '[[audio_as_voice]] Here is the summary, spoken.\n\nMEDIA:out/note.wav' }],
  [
    'Show me a widget',
    {
      tool: {
        name: 'show_widget',
        args: {
          title: 'Counter',
          widget_code: '<button id="b" style="font-size:20px">0</button><script>b.onclick = () => b.textContent++</script>',
        },
      },
      text: 'The widget above came from the show_widget tool.',
    },
  ],
  [
    'Show me embeds that fail',
    {
      text: 'Three embeds, none of which you will see.\n\n[embed ref="cv_gone" title="Missing" /]\n[embed url="/reports/today.html" title="Blocked" /]\n[embed ref="cv_status"]',
    },
  ],
  [
    'Show me near misses',
    { text: 'These almost work.\n\n**MEDIA:out/chart.png**\nMEDIA:../other/chart.png\nMEDIA:out/page.html' },
  ],
  [
    'Show me the build report',
    {
      text: '[[reply_to_current]] Here is the build report.\n\n[embed ref="cv_status" title="Status" height="170" /]\n\nMEDIA:out/chart.png\nMEDIA:out/totals.png\nMEDIA:http://localhost/trend.png',
    },
  ],
]);

export async function playTour(gateway, page, { rows, raw, panel }) {
  for (const [index, [question, script]] of [...TOUR].entries()) {
    console.log(`Tour ${index + 1} of ${TOUR.size}: ${question}`);
    gateway.scripts.set(question, script);
    await sendMessage(page, question);
    await rows.nth(index).waitFor({ timeout: 120_000 });
    await raw.getByText('From: end of run').waitFor({ timeout: 120_000 });
    await until('the gateway’s outcome', async () => !(await panel.locator('.fate.waiting').count()));
  }
}

/** Waits for the canvas of the tour's last reply. A screenshot taken as soon as it has loaded can show it blank. */
export async function previewPainted({ documentBody }) {
  await documentBody().getByText('Script ran').waitFor();
  await documentBody().evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}
