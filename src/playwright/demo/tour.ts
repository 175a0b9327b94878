import type { Frame } from '@playwright/test';
import type { Progress } from '../gateway/find-openclaw.ts';
import type { OpenStage, Scene } from '../open-stage.ts';
import { knownReplies } from './known-replies.ts';

const { voice, brokenDiagram, throwingWidget, failingEmbeds } = knownReplies('out');

/** What the demo asks, and what the scripted model answers. */
const TOUR: Scene[] = [
  {
    prompt: 'Send me the chart and a voice note',
    replies: ['[[audio_as_voice]] Here is **this week**.\n\nMEDIA:out/chart.png\nMEDIA:out/note.wav'],
    channel: 'telegram',
  },
  voice,
  brokenDiagram,
  throwingWidget,
  failingEmbeds,
  {
    prompt: 'Show me near misses',
    replies: ['These almost work.\n\n**MEDIA:out/chart.png**\nMEDIA:../other/chart.png\nMEDIA:out/page.html'],
  },
  {
    prompt: 'Show me the build report',
    replies: [
      '[[reply_to_current]] Here is the build report.\n\n[embed ref="cv_status" title="Status" height="170" /]\n\nMEDIA:out/chart.png\nMEDIA:out/totals.png\nMEDIA:http://localhost/trend.png',
    ],
  },
];

export async function playTour(play: OpenStage['play'], progress: Progress = console.log): Promise<void> {
  for (const [index, scene] of TOUR.entries()) {
    progress(`Tour ${index + 1} of ${TOUR.length}${scene.channel ? ', through a stand-in for Telegram' : ''}: ${scene.prompt}`);
    await play(scene);
  }
}

/** Waits for a preview in view, by default of the tour's last reply. A screenshot taken as soon as it has loaded can show it blank. */
export async function previewPainted(panel: Frame, text = 'Script ran'): Promise<void> {
  const body = panel.frameLocator('iframe').frameLocator('iframe').locator('body');
  await body.getByText(text).waitFor();
  await body.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}
