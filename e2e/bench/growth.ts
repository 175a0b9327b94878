import { exportAll } from '../../src/files/write/export-capture.ts';
import { agent, assistant, chat, request, response, run, text, user } from '../../src/testing/frames.ts';
import { Traffic } from '../../src/testing/traffic.ts';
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
    await raw.getByText('From: final').waitFor();
    return (await panelMeter.busy()) - start;
  });

function exportCost(reconnects) {
  const traffic = new Traffic();
  for (const index of range(reconnects)) {
    const id = `r${index}`;
    traffic.send(id).frames(run(id, 'MEDIA:out/a.png')).reconnect();
    const surface = `http://127.0.0.1:18789/__openclaw__/cap/${crypto.randomUUID()}`;
    traffic.frames(request('s', 'plugin.surface.refresh', {}), response('s', { pluginSurfaceUrls: { canvas: surface } }));
    traffic.history(user(id), assistant(id, 'MEDIA:out/a.png'));
  }
  const time = () => {
    const start = performance.now();
    exportAll(traffic.events);
    return performance.now() - start;
  };
  return median(range(5).map(time));
}

export async function growth() {
  const figures = [];
  for (const [name, kind] of Object.entries(KINDS)) {
    const ratio = (await liveCost(kind, kind.small * 10)) / (await liveCost(kind, kind.small));
    figures.push(figure(`Panel time for a live turn with ten times the ${name}`, ratio, '×', { most: 15 }));
  }
  return [
    ...figures,
    figure('Export time after ten times the reconnects', exportCost(1000) / exportCost(100), '×', { most: 15 }),
  ];
}
