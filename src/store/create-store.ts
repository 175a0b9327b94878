import { computed, effect, signal } from '@preact/signals';
import type { Ask } from '../events/ask.ts';
import { contextKind } from '../events/context.ts';
import type { TraceEvent } from '../events/event.ts';
import { fieldsOf, parseJson } from '../general/fields.ts';
import { errorOf } from '../openclaw/decode.ts';
import type { LinkListener, LinkState } from '../relay/panel-link.ts';
import { notesOn } from '../turns/notes.ts';
import { EventLog } from './event-log.ts';
import { LIVE_CAPS } from './kept-events.ts';
import { createOpenedFile } from './opened-file.ts';
import { createPlayground } from './playground.ts';
import { createSelection } from './selection.ts';
import { createSettings, type SettingsStorage } from './settings.ts';
import { createSharing } from './sharing.ts';

/** What the panel needs from the browser. */
export interface Host {
  link(listener: LinkListener): (ask: Ask) => void;
  storage: SettingsStorage;
  reloadPage(): void;
  enableSite(site: string): Promise<boolean>;
  version: string;
}

export type Tab = 'Inspect' | 'Journey' | 'Frames' | 'Playground';

/** Why one of the panel's own questions came to nothing. */
function refusalIn(event: TraceEvent): string | undefined {
  if (event.kind === 'refusal') return event.message;
  if (event.kind !== 'frame' || !event.asked || event.type !== 'res') return undefined;
  const error = errorOf(fieldsOf(parseJson(event.text)));
  return error && `The gateway refused ${event.name}: ${error}`;
}

export function createStore(host: Host) {
  const notice = signal<{ text: string; alert: boolean; undo?(): void } | undefined>(undefined);
  const tell = (text: string, alert = false) => {
    notice.value = { text, alert };
  };
  const settings = createSettings(host.storage);
  const live = new EventLog(LIVE_CAPS, Date.now);
  const file = createOpenedFile((message) => tell(message, true));
  const log = computed(() => file.current.value?.log ?? live);
  /** A field of the gateway's state, as a signal that changes only when the field does. */
  const ofGateway = <T>(read: (gateway: EventLog['derived']['gateway']) => T) =>
    computed(() => {
      void log.value.revision.value;
      return read(log.value.derived.gateway);
    });
  const selection = createSelection(
    log,
    ofGateway(({ sessionOnScreen }) => (file.current.value ? undefined : sessionOnScreen)),
  );
  const link = signal<LinkState>({ name: 'starting' });
  const recording = signal(true);

  const ask = host.link({
    state(state) {
      link.value = state;
    },
    events(events) {
      for (const refusal of events.flatMap((event) => refusalIn(event) ?? [])) tell(refusal, true);
      if (!settings.current.value.preserveLog && events.some(({ kind }) => kind === 'page')) live.reset();
      const kept = events.filter(
        (event) => event.kind !== 'refusal' && (recording.value || contextKind(event) || ('asked' in event && event.asked)),
      );
      const count = recording.value ? 0 : events.length - kept.length;
      live.add(count ? [...kept, { kind: 'gap', time: Date.now(), cause: 'paused', count }] : kept);
    },
  });
  effect(() => {
    void log.value;
    selection.reset();
  });

  const connected = ofGateway((gateway) => gateway.connected);
  return {
    ...selection,
    host,
    settings,
    log,
    file,
    link,
    recording,
    notice,
    tell,
    ask,
    ofGateway,
    connected,
    version: ofGateway(({ settings }) => settings.version),
    refusal: ofGateway(({ refusal }) => refusal),
    theme: ofGateway(({ theme }) => theme),
    surfaceUrl: ofGateway(({ surfaceUrl }) => surfaceUrl),
    notes: ofGateway((gateway) => notesOn(gateway).join(' ')),
    /** The only origin that anything loads from unasked: the Control UI's, while its own log is shown. */
    liveOrigin: computed(() => (link.value.name === 'control-ui' && !file.current.value ? link.value.origin : undefined)),
    /** The log is the page's own, and the page can be asked. */
    canAsk: computed(() => !file.current.value && link.value.name === 'control-ui' && connected.value),
    sharing: createSharing(log, selection.selected, host.version),
    playground: createPlayground(),
    tab: signal<Tab>('Inspect'),
    /** The event open in the Frames tab. */
    pickedEvent: signal<number | undefined>(undefined),
    toggleRecording(): void {
      recording.value = !recording.value;
    },
    clear(): void {
      if (file.current.value) file.close();
      else notice.value = { text: 'The log is cleared.', alert: false, undo: live.clear() };
      selection.pickedTurn.value = undefined;
    },
  };
}

export type Store = ReturnType<typeof createStore>;
