import { computed, effect, signal } from '@preact/signals';
import type { Ask } from '../events/ask.ts';
import { contextKind } from '../events/context.ts';
import type { TraceEvent } from '../events/event.ts';
import { pausedGap } from '../events/lines.ts';
import type { LinkListener, LinkState } from '../relay/panel-link.ts';
import { Inquirer } from '../turns/inquirer.ts';
import { notesOn } from '../turns/notes.ts';
import { diagramKind } from '../turns/outputs/diagram/kind.ts';
import { createAllHistory } from './all-history.ts';
import { createAsking } from './asking.ts';
import { createDiagrams } from './diagrams.ts';
import { EventLog } from './event-log.ts';
import { LIVE_CAPS } from './kept-events.ts';
import { addModelTexts } from './model-texts.ts';
import { createOpenedFile } from './opened-file.ts';
import { createPlayground } from './playground/create-playground.ts';
import { createPreviewEdits } from './preview-edits.ts';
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

/** A passing word, which goes by itself. What has failed is shown beside the thing that failed. */
interface Notice {
  text: string;
  action?: [label: string, run: () => void];
}

export function createStore(host: Host) {
  const notice = signal<Notice | undefined>(undefined);
  const tell = (text: string) => {
    notice.value = { text };
  };
  const settings = createSettings(host.storage);
  const live = new EventLog(LIVE_CAPS, Date.now);
  const file = createOpenedFile((opened, show) => {
    const text = !file.current.value && opened.derived.gateway.file?.form === 'raw-stream' && addModelTexts(opened.events, live);
    if (text) notice.value = { text, action: ['Open it as a file', show] };
    return Boolean(text);
  });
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

  const accessRefused = signal(false);
  const asking = createAsking(
    (question) => send(question),
    computed(() => selection.selected.value?.id),
  );
  const allHistory = createAllHistory((question) => send(question));
  const send = host.link({
    state(state) {
      if (state.name !== link.value.name) accessRefused.value = false;
      link.value = state;
    },
    events(events) {
      for (const event of events) for (const listener of [asking, allHistory]) listener.notice(event);
      if (events.some(({ kind }) => kind === 'page')) file.refusal.value = undefined;
      if (!settings.current.value.preserveLog && events.some(({ kind }) => kind === 'page')) {
        live.reset();
        allHistory.forget();
      }
      const logged = events.filter(({ kind }) => kind !== 'refusal');
      const isKept = (event: TraceEvent) => recording.value || contextKind(event) || ('asked' in event && event.asked);
      live.add([...logged.filter(isKept), ...pausedGap(logged.filter((event) => !isKept(event)))]);
    },
  });
  effect(() => {
    void log.value;
    selection.reset();
  });

  effect(() => {
    void [log.value, selection.session.value];
    file.refusal.value = undefined;
  });
  const connected = ofGateway((gateway) => gateway.connected);
  const previewEdit = createPreviewEdits();
  const tab = signal<Tab>('Inspect');
  const frameSearch = signal('');
  /** The event open in the Frames tab. */
  const pickedEvent = signal<number | undefined>(undefined);
  const diagrams = createDiagrams();
  effect(() => {
    void log.value.revision.value;
    void diagrams.parseWanted();
  });
  effect(() => {
    if (diagrams.revision.value) log.peek().judgeAgain(({ outputs }) => outputs.some(({ kind }) => kind === diagramKind.name));
  });
  const inquirer = new Inquirer();
  effect(() => {
    void live.revision.value;
    const mayAsk =
      settings.isLoaded.value && settings.current.value.askGateway && recording.value && link.value.name === 'control-ui';
    if (mayAsk && live.isCurrent && live.derived.gateway.connected)
      for (const question of inquirer.due(live.derived)) send(question);
  });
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
    ask: asking.ask,
    askFailure: asking.failure,
    allHistory,
    accessRefused,
    ofGateway,
    connected,
    version: ofGateway(({ settings }) => settings.version),
    refusal: ofGateway(({ refusal }) => refusal),
    theme: ofGateway(({ theme }) => theme),
    surfaceUrl: ofGateway(({ surfaceUrl }) => surfaceUrl),
    notes: ofGateway(() => notesOn(log.value.derived).join(' ')),
    /** The only origin that anything loads from unasked: the Control UI's, while its own log is shown. */
    liveOrigin: computed(() => (link.value.name === 'control-ui' && !file.current.value ? link.value.origin : undefined)),
    /** The log is the page's own, and the page can be asked. */
    canAsk: computed(() => !file.current.value && link.value.name === 'control-ui' && connected.value),
    sharing: createSharing(log, host.version),
    playground: createPlayground(diagrams),
    previewEdit,
    /** The turn stays selected, so that a new one cannot close the editor under the user's hands. */
    openEditor(turnId: string | undefined, embedKey: string, line?: number): void {
      const { view, jump } = previewEdit(turnId, embedKey);
      if (turnId) selection.pickedTurn.value = turnId;
      view.value = 'editor';
      jump.value = { line };
    },
    tab,
    framesOf: signal<'turn' | 'all'>('turn'),
    frameSearch,
    pickedEvent,
    /** Opens an event in the Frames tab, where a search could hide it. */
    showEvent(key: number | undefined): void {
      frameSearch.value = '';
      pickedEvent.value = key;
      tab.value = 'Frames';
    },
    actOnNotice(): void {
      const run = notice.value?.action?.[1];
      notice.value = undefined;
      run?.();
    },
    toggleRecording(): void {
      recording.value = !recording.value;
    },
    clear(): void {
      if (file.current.value) file.close();
      else {
        // A second Clear, as in a double click, is undone together with the first.
        const earlier = notice.value?.action?.[0] === 'Undo' ? notice.value.action[1] : undefined;
        const undo = live.clear();
        allHistory.forget();
        const undoAll = () => {
          undo();
          earlier?.();
        };
        notice.value = { text: 'The log is cleared.', action: ['Undo', undoAll] };
      }
      file.refusal.value = undefined;
      selection.pickedTurn.value = undefined;
    },
  };
}

export type Store = ReturnType<typeof createStore>;
