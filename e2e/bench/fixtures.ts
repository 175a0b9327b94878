import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { chatIn } from '../../src/playwright/chat.ts';
import { awaitChat } from '../../src/playwright/composer.ts';
import { samples } from '../../src/playwright/demo/samples.ts';
import { Stage } from '../../src/playwright/stage.ts';
import { logOf } from '../../src/playwright/watch.ts';
import { launchBrowser } from '../support/browser.ts';
import { ROOT } from '../support/paths.ts';
import { startSampleGateway } from '../support/sample-gateway.ts';
import { figure, median } from './rig.ts';

const REPLIES = [
  'Plain words.',
  'MEDIA:out/chart.png',
  'MEDIA:out/report.csv',
  'MEDIA:out/note.wav',
  'MEDIA:out/nope.png',
  '[embed ref="cv_status" /]',
  '[embed url="/__openclaw__/canvas/documents/cv_report/index.html" /]',
];

/** What `chat.send` adds to a turn on the real gateway: the time before its prompt leaves, and after the turn's last frame or request. */
export async function chatSend() {
  const gateway = await startSampleGateway();
  const chrome = await launchBrowser({ extension: null });
  try {
    const [page] = chrome.context.pages();
    const watched = await logOf(page);
    const chat = chatIn(page, watched, gateway.model.script);
    await page.goto(await gateway.newChat());
    await awaitChat(page);
    // The page is still loading its own scripts during the first turn.
    await chat.send('say Ready.');
    const shares = [];
    for (const reply of [...REPLIES, ...REPLIES]) {
      const started = Date.now();
      await chat.send(`Turn ${shares.length}`, { replies: [reply] });
      const ended = Date.now();
      const { id, evidenceEvents } = watched.log.judged.at(-1);
      const own = [...watched.log.record(id).events, ...evidenceEvents].map((key) => watched.events[key]);
      const times = own.filter(({ kind }) => kind !== 'view').map(({ time }) => time);
      shares.push(Math.min(...times) - started + ended - Math.max(...times));
    }
    return [
      figure('chat.send’s own share of a turn, median', median(shares), 'ms', { most: 1000 }),
      figure('Longest of 14', Math.max(...shares), 'ms', { most: 1000 }),
    ];
  } finally {
    await chrome.close();
    await gateway.stop();
  }
}

/** `rich-output run` for one reply. Its own share is its loading, its part of the turn, the report and the cleaning up. */
export async function run() {
  const loading = Date.now();
  execFileSync(process.execPath, [path.join(ROOT, '.output/lib/cli.js'), '--version']);
  execFileSync(process.execPath, ['-e', "require('@playwright/test')"], { cwd: ROOT });
  const started = Date.now();
  const stage = new Stage(() => {});
  let playing;
  let events;
  try {
    const { log, play } = await stage.open({ release: '2026.9.6', offline: true });
    playing = Date.now();
    await play({ replies: ['MEDIA:out/chart.png'], files: samples().files });
    await log.report();
    events = log.events;
  } finally {
    await stage.stop();
  }
  const ended = Date.now();
  const sent = events.find(({ name }) => name === 'chat.send').time;
  const loaded = events.findLast(({ url, status }) => url?.includes('/media/outgoing/') && status === 200).time;
  const own = started - loading + (sent - playing) + (ended - loaded);
  return [
    figure('run, for one reply with a picture', ended - loading, 'ms'),
    figure('Its own share of that', own, 'ms', { most: 2000 }),
  ];
}
