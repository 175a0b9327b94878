import browser, { type Runtime } from 'webextension-polyfill';
import { CHANNEL, emit, isControlUi, listen, quietly } from '../page/channel.ts';
import { askRecorder, HeldLoads } from '../page/held-loads.ts';
import { EventBuffer } from './event-buffer.ts';
import type { FromPanel, ToBackground, ToBridge, ToPanel } from './messages.ts';

/** Events wait this long for others, so that a burst travels as one message. */
const GATHER = 12;

/** The extension's own script in the page. It holds the buffer, because the background may be stopped at any time. */
export function startBridge(): void {
  const page = Math.random().toString(36).slice(2);
  const readers = new Map<Runtime.Port, number>();
  let buffer: EventBuffer | undefined;
  let scheduled = false;
  let isLoading = document.readyState === 'loading';
  let leaving = false;
  let revoked = false;
  let failure: string | undefined;

  const post = (port: Runtime.Port, message: ToPanel) => quietly(() => port.postMessage(message));
  const greet = (port: Runtime.Port) =>
    post(port, { type: 'hello', page, origin: location.origin, controlUi: buffer !== undefined, isLoading, failure });

  function flushIn(delay: number): void {
    if (!scheduled) setTimeout(flush, delay);
    scheduled = true;
  }

  function flush(): void {
    scheduled = false;
    for (const [port, cursor] of readers) {
      const batch = buffer?.after(cursor);
      if (!batch) continue;
      readers.set(port, batch.last);
      post(port, { type: 'events', page, ...batch });
      flushIn(0);
    }
  }

  function add(line: string, contextKind?: string): void {
    buffer?.add(line, contextKind);
    if (readers.size) flushIn(GATHER);
  }

  const loads = new HeldLoads(askRecorder, (load) => add(JSON.stringify(load)));

  /** Forgets what was recorded, and has the page's scripts stop. Only a reload starts them again. */
  async function stopIfRevoked(): Promise<void> {
    if (await browser.runtime.sendMessage({ type: 'check-access' } satisfies ToBackground)) return;
    revoked = true;
    buffer = undefined;
    emit(CHANNEL.stop);
    for (const port of readers.keys()) port.disconnect();
    readers.clear();
  }

  function recognise(): void {
    if (buffer || revoked || !isControlUi()) return;
    buffer = new EventBuffer();
    for (const port of readers.keys()) greet(port);
    browser.runtime.sendMessage({ type: 'load-recorder' } satisfies ToBackground).catch((error: Error) => {
      failure = error.message;
      for (const port of readers.keys()) greet(port);
    });
  }

  listen(CHANNEL.wake, recognise);
  listen(CHANNEL.look, () => buffer && browser.runtime.sendMessage({ type: 'load-look' } satisfies ToBackground).catch(() => {}));
  document.addEventListener('DOMContentLoaded', () => {
    isLoading = false;
    quietly(recognise);
    if (!buffer) for (const port of readers.keys()) greet(port);
  });
  listen(CHANNEL.events, (lines) => {
    if (typeof lines !== 'string' || !buffer) return;
    for (const line of lines.split('\n'))
      add(line.slice(line.indexOf('\t') + 1), line.slice(0, Math.max(0, Math.min(line.indexOf('\t'), 40))));
    loads.release();
    if (leaving) flush();
  });
  for (const name of ['pagehide', 'pageshow']) {
    window.addEventListener(name, () => {
      leaving = name === 'pagehide';
      if (leaving) flush();
    });
  }

  browser.runtime.onMessage.addListener((received: unknown) => {
    const message = received as ToBridge;
    if (message.type === 'access-changed') stopIfRevoked().catch(() => {});
    else if (buffer) loads.add(message.event);
    return undefined;
  });
  browser.runtime.onConnect.addListener((port) => {
    if (revoked) return port.disconnect();
    port.onDisconnect.addListener(() => readers.delete(port));
    port.onMessage.addListener((received) => {
      const message = received as FromPanel;
      if (message.type === 'ask') return emit(CHANNEL.ask, JSON.stringify(message.ask));
      readers.set(port, message.cursors[page] ?? 0);
      greet(port);
      flush();
    });
  });
}
