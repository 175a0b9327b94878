import { exportAll } from '../../src/files/write/export-capture.ts';
import { agent, assistant, chat, errorBlock, refusal, request, response, run, text, user } from '../../src/testing/frames.ts';
import { Traffic } from '../../src/testing/traffic.ts';
import { TurnLog } from '../../src/turns/turn-log.ts';
import { figure, median, paced, withRig } from './rig.ts';

const range = (count) => Array.from({ length: count }, (_, index) => index);

/** For each kind: how a turn of some size opens, and each of its steps. */
const KINDS = {
  'tool calls': {
    small: 50,
    opening: () => 'Working.',
    step: ({ send }, index) =>
      send(
        agent('r', 'tool', {
          phase: 'start',
          name: 'message',
          toolCallId: `c${index}`,
          args: { action: 'send', media: `/w/${index}.png` },
        }),
        agent('r', 'tool', { phase: 'result', name: 'message', toolCallId: `c${index}`, result: { content: [text('Sent.')] } }),
      ),
  },
  requests: {
    small: 50,
    opening: (count) =>
      `${range(count)
        .map((index) => `MEDIA:/w/${index}.png\n`)
        .join('')}Done.\n`,
    step: ({ page }, index) =>
      page.evaluate((path) => void fetch(`/__openclaw__/assistant-media?source=${path}&meta=1`), `/w/${index}.png`),
  },
  'loaded embeds': {
    small: 50,
    opening: (count) =>
      `${range(count)
        .map((index) => `[embed ref="cv_${index}" /]\n`)
        .join('')}Done.\n`,
    step: ({ page }, index) =>
      page.evaluate(
        (frame) => window.socket.send(JSON.stringify(frame)),
        request(`q${index}`, 'canvas.document.view', { docId: `cv_${index}` }),
      ),
  },
};

/** The panel's time for one running turn whose steps come 10 ms apart. */
const liveCost = ({ opening, step }, count) =>
  withRig('panel', async (rig) => {
    const { deliver, send, raw, panelMeter } = rig;
    await deliver(run('warm-up', 'MEDIA:/w/a.png'));
    await raw.getByText('a.png').waitFor();
    const start = await panelMeter.busy();
    await deliver([chat('r', 'delta', opening(count))]);
    const steps = [];
    await paced(count, 10, (index) => steps.push(step(rig, index)));
    await Promise.all(steps);
    send(chat('r', 'final', `${opening(count)}The end.`));
    await raw.getByText('From the live reply').waitFor();
    return (await panelMeter.busy()) - start;
  });

function reconnects(traffic, index) {
  const id = `r${index}`;
  traffic.send(id).frames(run(id, 'MEDIA:out/a.png')).reconnect();
  const surface = `http://127.0.0.1:18789/__openclaw__/cap/${crypto.randomUUID()}`;
  traffic.frames(request('s', 'plugin.surface.refresh', {}), response('s', { pluginSurfaceUrls: { canvas: surface } }));
  traffic.history(user(id), assistant(id, 'MEDIA:out/a.png'));
}

function shortSecrets(traffic, index) {
  const [id, secret] = [`r${index}`, `k${index.toString(36).padStart(3, 'q')}Zq7b`];
  const reply = `Sign in with password=${secret}, and read on.\nMEDIA:https://example.com/a(1).png?sig=${secret}2`;
  traffic.send(id).frames(run(id, reply)).history(user(id), assistant(id, reply));
}

/** How much longer `work` takes on the events of 1,000 steps than on those of 100. */
function growthOf(step, work) {
  const cost = (count) => {
    const traffic = new Traffic();
    for (const index of range(count)) step(traffic, index);
    const time = () => {
      const start = performance.now();
      work(traffic.events);
      return performance.now() - start;
    };
    return median(range(5).map(time));
  };
  return cost(1000) / cost(100);
}

function missingEmbed(traffic, index) {
  const id = `r${index}`;
  traffic
    .send(id)
    .frames(run(id, '[embed ref="gone" /]'), request(id, 'canvas.document.view', { docId: 'gone' }), refusal(id, 'Unavailable'));
}

function missingFile(traffic, index) {
  const id = `r${index}`;
  traffic
    .send(id)
    .frames(run(id, 'MEDIA:/w/gone.png'))
    .check('/w/gone.png', 200, { check: { available: false, code: 'file-not-found' } });
  traffic.history(user(id), assistant(id, [errorBlock('gone.png', 'file-not-found')]));
}

function pausedRun(traffic, index) {
  const id = `r${index}`;
  traffic
    .send(id)
    .frames(chat(id, 'delta', 'So far'))
    .add({ kind: 'gap', cause: 'paused', count: 5 });
}

/** As the panel does: the list is brought up to date after every event, here a second apart. */
function judgeLive(events) {
  const log = new TurnLog();
  for (const [key, event] of events.entries()) {
    const time = events[0].time + key * 1000;
    log.add({ ...event, key, time });
    log.turns(time);
  }
}

export const logGrowth = () => [
  figure('Export time after ten times the reconnects', growthOf(reconnects, exportAll), '×', { most: 15 }),
  figure('Export time for ten times the turns with short secrets', growthOf(shortSecrets, exportAll), '×', { most: 15 }),
  ...Object.entries({
    'name one missing embed': missingEmbed,
    'name one missing file': missingFile,
    'are paused in mid-run': pausedRun,
  }).map(([what, step]) =>
    figure(`Time for ten times the live turns that ${what}`, growthOf(step, judgeLive), '×', { most: 15 }),
  ),
];

export async function growth() {
  const figures = [];
  for (const [name, kind] of Object.entries(KINDS)) {
    const ratio = (await liveCost(kind, kind.small * 10)) / (await liveCost(kind, kind.small));
    figures.push(figure(`Panel time for a live turn with ten times the ${name}`, ratio, '×', { most: 15 }));
  }
  return figures;
}
