import { contextKind } from '../events/context.ts';
import type { TraceEvent } from '../events/event.ts';
import { normalize } from '../normalizer/normalize.ts';
import { bringsDashboard, bringsHistory } from '../openclaw/decode.ts';
import { CHANNEL, emit, listen, quietly } from './channel.ts';
import { watchLoads } from './load-watcher.ts';
import type { Tap } from './observation.ts';
import { ObservationReader } from './observation-reader.ts';
import { carryOut } from './questions.ts';
import { watchTheme } from './theme-watcher.ts';
import { ViewWatcher } from './view-watcher.ts';
import { listenToWidgets } from './widget/widget-listener.ts';

/** The longest that the recorder works before it lets the page run. */
const SLICE = 8;

const send = (events: TraceEvent[]) =>
  emit(CHANNEL.events, events.map((event) => `${contextKind(event) ?? ''}\t${JSON.stringify(event)}`).join('\n'));

function record(tap: Tap): void {
  const { queue } = tap;
  const reader = new ObservationReader();
  // Unlike a timer, a message is not slowed in a background tab.
  const { port1, port2 } = new MessageChannel();
  let scheduled = false;

  /** Returns whether anything is left. */
  function drain(budget: number): boolean {
    const events: TraceEvent[] = [];
    const deadline = performance.now() + budget;
    let observation = queue.take();
    for (; observation; observation = performance.now() < deadline ? queue.take() : undefined) {
      try {
        events.push(reader.read(observation));
      } catch {
        events.push({ kind: 'gap', time: observation.time, cause: 'invalid', count: 1 });
      }
    }
    const more = performance.now() >= deadline;
    if (queue.dropped && !more) {
      events.push({ kind: 'gap', time: Date.now(), cause: 'evicted', count: queue.dropped });
      queue.dropped = 0;
    }
    if (events.some((event) => event.kind === 'frame' && (event.reading || bringsHistory(event) || bringsDashboard(event))))
      views.expectBubble();
    if (events.length) send(events);
    return more;
  }

  queue.onPush = () => {
    if (!scheduled) port2.postMessage(null);
    scheduled = true;
  };
  port1.onmessage = () =>
    quietly(() => {
      scheduled = false;
      if (drain(SLICE)) queue.onPush?.();
    });
  window.addEventListener('pagehide', () => quietly(() => drain(SLICE * 4)));
  listen(CHANNEL.hurry, () => {
    queue.onPush = () => drain(Infinity);
    queue.onPush();
  });

  const report = (event: TraceEvent) =>
    quietly(() => {
      if (queue.stopped) return;
      // The frames that led to this come first, and may hold a token that it repeats.
      drain(SLICE);
      send([reader.credentials.hideInEvent(event)]);
    });
  listen(CHANNEL.hide, (addresses) => {
    drain(SLICE);
    if (typeof addresses !== 'string' || !reader.hasSignedIn || queue.stopped) return;
    const hidden = addresses.split('\n').map((address) => reader.credentials.hideInRequest(address));
    emit(CHANNEL.hidden, hidden.join('\n'));
  });
  const views = new ViewWatcher(report, reader);
  watchLoads(report);
  watchTheme(report);
  listenToWidgets(report, (id, scripts) => {
    // The frame that brought the document may not have been read yet.
    drain(Infinity);
    return reader.addedScripts.linesBefore(id, scripts);
  });
  listen(CHANNEL.ask, (detail) => {
    carryOut(detail, tap, reader).then(
      (message) => message && report({ kind: 'refusal', time: Date.now(), message }),
      () => report({ kind: 'refusal', time: Date.now(), message: 'The page could not carry out the request.' }),
    );
  });
  queue.onPush();
}

/** Joins the tap in a page that has proved to be a Control UI. */
export function startRecorder(): void {
  quietly(() => {
    Object.defineProperty(window, '__richOutput', { value: Object.freeze({ normalize }), configurable: true });
    emit(CHANNEL.join, record);
  });
}
