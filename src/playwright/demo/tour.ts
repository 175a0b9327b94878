import type { Frame } from '@playwright/test';
import type { Chat } from '../chat.ts';
import type { Progress } from '../gateway/find-openclaw.ts';
import type { Reply } from '../gateway/script.ts';
import type { Telegram } from '../telegram.ts';

const COUNTER = [
  '<button id="count" style="font-size:20px">0</button>',
  '<script>',
  'count.onclick = () => console.log("Clicks:", ++count.textContent);',
  'console.log("Ready", { clicks: 0 });',
  'document.querySelector("#total").textContent = 0;',
  '</script>',
].join('\n');

/** What the demo asks, and what the scripted model answers. */
const TOUR: Record<string, Reply[]> = {
  'Show me a voice note': ['[[audio_as_voice]] Here is the summary, spoken.\n\nMEDIA:out/note.wav'],
  'Show me a widget': [
    { tools: [{ name: 'show_widget', args: { title: 'Counter', widget_code: COUNTER } }] },
    'The widget above came from the show_widget tool, and its script has a slip.',
  ],
  'Show me embeds that fail': [
    'Three embeds, none of which you will see.\n\n[embed ref="cv_gone" title="Missing" /]\n[embed url="/reports/today.html" title="Blocked" /]\n[embed ref="cv_status"]',
  ],
  'Show me near misses': ['These almost work.\n\n**MEDIA:out/chart.png**\nMEDIA:../other/chart.png\nMEDIA:out/page.html'],
  'Show me the build report': [
    '[[reply_to_current]] Here is the build report.\n\n[embed ref="cv_status" title="Status" height="170" /]\n\nMEDIA:out/chart.png\nMEDIA:out/totals.png\nMEDIA:http://localhost/trend.png',
  ],
};

const ON_TELEGRAM = 'Send me the chart and a voice note';
const TELEGRAM_REPLY = '[[audio_as_voice]] Here is **this week**.\n\nMEDIA:out/chart.png\nMEDIA:out/note.wav';

export async function playTour(chat: Chat, telegram: Telegram, progress: Progress = console.log): Promise<void> {
  const steps = Object.entries(TOUR);
  progress(`Tour 1 of ${steps.length + 1}, through a stand-in for Telegram: ${ON_TELEGRAM}`);
  await telegram.send(ON_TELEGRAM, { replies: [TELEGRAM_REPLY] });
  for (const [index, [question, replies]] of steps.entries()) {
    progress(`Tour ${index + 2} of ${steps.length + 1}: ${question}`);
    await chat.send(question, { replies });
  }
}

/** Waits for a preview in view, by default of the tour's last reply. A screenshot taken as soon as it has loaded can show it blank. */
export async function previewPainted(panel: Frame, text = 'Script ran'): Promise<void> {
  const body = panel.frameLocator('iframe').frameLocator('iframe').locator('body');
  await body.getByText(text).waitFor();
  await body.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}
