import { chat, run } from '../../src/testing/frames.ts';
import { figure, megabytes, paced, percentile, replyOf, withRig } from './rig.ts';

const LONG_REPLY = replyOf(100_000);
const TAIL = '\n\nMEDIA:../end.png';

/** 1,000 frames a second for 30 s: short deltas, and every second a 100 KB reply in ten. */
export async function flood() {
  const play = async ({ page, send, panel, pageMeter, panelMeter, rows }) => {
    await panel?.evaluate(() => {
      const { parse } = JSON;
      window.arrived = [];
      JSON.parse = (text) => {
        const value = parse(text);
        if (value?.kind === 'frame') arrived.push(Number(/"seq":(\d+)\}$/.exec(value.text.slice(-20))?.[1]));
        return value;
      };
    });
    let seq = 0;
    await paced(3000, 10, (tick) => {
      const [second, step] = [Math.floor(tick / 100), tick % 100];
      const frames = Array.from({ length: 10 }, (_, index) =>
        chat(`short-${second}`, 'delta', 'ab'.repeat(step * 10 + index + 1)),
      );
      if (step % 10 === 0) frames[0] = chat(`long-${second}`, 'delta', LONG_REPLY.slice(0, (step + 10) * 1000));
      if (step === 99)
        frames.splice(
          -2,
          2,
          chat(`long-${second}`, 'final', LONG_REPLY + TAIL),
          chat(`short-${second}`, 'final', `Second ${second} done.`),
        );
      send(frames.map((frame) => ({ ...frame, seq: ++seq })));
    });
    await page.waitForFunction(() => window.count >= 30_000);
    await rows?.filter({ hasText: 'Second 29 done' }).waitFor();
    return {
      pageTask: await pageMeter.longestTask(),
      panelTask: await panelMeter?.longestTask(),
      // Last, because handing over 30,000 numbers is a long task of the benchmark's own.
      arrived: await panel?.evaluate(() => arrived),
    };
  };
  const bare = await withRig('bare', play);
  const { arrived, pageTask, panelTask } = await withRig('panel', play);
  return [
    figure('1,000 frames a second for 30 s: lost', 30_000 - new Set(arrived).size, '', { most: 0 }),
    figure('Out of order or doubled', arrived.filter((seq, index) => seq <= arrived[index - 1]).length, '', { most: 0 }),
    figure('Longest page task without the extension (0: none over 50 ms)', bare.pageTask, 'ms'),
    figure('Longest page task with it', pageTask, 'ms', { most: 50 }),
    figure('Longest panel task', panelTask, 'ms', { most: 50 }),
  ];
}

/** A delta every 50 ms, from the page's receipt until the frame that shows it has been drawn. */
export const latency = () =>
  withRig('panel', async ({ page, panel, send }) => {
    await page.evaluate(() => {
      window.receivedAt = [];
      window.socket.addEventListener('message', () => receivedAt.push(Date.now()));
    });
    await panel.evaluate(() => {
      window.paintedAt = [];
      new MutationObserver(() => {
        const shown = Number(/#(\d+)\s*$/.exec(document.querySelector('.source')?.textContent ?? '')?.[1] ?? -1);
        requestAnimationFrame(() =>
          setTimeout(() => {
            while (paintedAt.length <= shown) paintedAt.push(Date.now());
          }),
        );
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    let text = '';
    await paced(300, 50, (index) => {
      text += `${index % 5 ? ' ' : '\n'}some words #${index}`;
      send(chat('r', 'delta', text));
    });
    await panel.waitForFunction(() => paintedAt.length === 300);
    const [receivedAt, paintedAt] = [await page.evaluate(() => receivedAt), await panel.evaluate(() => paintedAt)];
    return [
      figure(
        'Frame received to panel painted, 95th percentile',
        percentile(
          paintedAt.map((time, index) => time - receivedAt[index]),
          0.95,
        ),
        'ms',
        { most: 100 },
      ),
    ];
  });

/** Twice the reply in twice the deltas is four times the traffic, so a ratio near 2 follows the reply. */
export async function cumulative() {
  const play =
    (deltas) =>
    async ({ deliver, pageMeter, panelMeter, raw }) => {
      await deliver(run('warm-up', 'Hello'));
      const meters = [pageMeter, panelMeter].filter(Boolean);
      const heapBefore = await Promise.all(meters.map(({ heap }) => heap()));
      const busyBefore = await Promise.all(meters.map(({ busy }) => busy()));
      for (let from = 0; from < deltas; from += 20)
        await deliver(Array.from({ length: 20 }, (_, index) => chat('r', 'delta', LONG_REPLY.slice(0, (from + index + 1) * 50))));
      await deliver([chat('r', 'final', LONG_REPLY.slice(0, deltas * 50) + TAIL)]);
      await raw?.getByText('From the live reply').waitFor();
      const busy = await Promise.all(meters.map(async (meter, index) => (await meter.busy()) - busyBefore[index]));
      return { busy, heap: await Promise.all(meters.map(async (meter, index) => (await meter.heap()) - heapBefore[index])) };
    };
  const bare = await withRig('bare', play(2000));
  const tapped = await withRig('extension', play(2000));
  const half = await withRig('panel', play(1000));
  const whole = await withRig('panel', play(2000));
  return [
    figure('100 KB reply in 2,000 deltas (100 MB sent): page heap added', megabytes(tapped.heap[0] - bare.heap[0]), 'MB', {
      most: 10,
    }),
    figure('Panel heap added', megabytes(whole.heap[1]), 'MB', { most: 10 }),
    figure('Page time without the extension', bare.busy[0], 'ms'),
    figure('Page time with it', tapped.busy[0], 'ms'),
    figure('Panel time, against a reply of half the size (a quarter of the traffic)', whole.busy[1] / half.busy[1], '×', {
      most: 3,
    }),
  ];
}
