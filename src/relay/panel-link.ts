import browser, { type Runtime } from 'webextension-polyfill';
import type { Ask } from '../events/ask.ts';
import type { TraceEvent } from '../events/event.ts';
import { gapOf, validEvents } from '../events/lines.ts';
import { inspectedUrl } from './inspected-tab.ts';
import type { Cursors, FromPanel, ToPanel } from './messages.ts';

export type LinkState =
  | { name: 'starting' | 'loading' | 'extension-reloaded' }
  | { name: 'no-access' | 'no-script'; url: string }
  | { name: 'no-recorder'; failure: string }
  | { name: 'other-page' | 'control-ui'; origin: string };

export interface LinkListener {
  state(state: LinkState): void;
  events(events: TraceEvent[]): void;
}

const QUICK_RETRY = 50;
const SLOW_RETRY = 1000;
/** A tab that is between two pages has no bridge for a moment. */
const QUICK_TRIES = 6;
const MOST_CURSORS = 50;

/** Keeps a panel joined to its tab, through navigations and a stopped background. Returns how to ask the page something. */
export function linkPanel(listener: LinkListener): (ask: Ask) => void {
  const cursors: Cursors = {};
  let port: Runtime.Port | undefined;
  let page: string | undefined;
  let url = '';
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function retry(): void {
    clearTimeout(timer);
    timer = setTimeout(attach, ++failures > QUICK_TRIES ? SLOW_RETRY : QUICK_RETRY * failures);
  }

  function receive(message: ToPanel): void {
    if (message.type === 'detached') {
      if (failures >= QUICK_TRIES)
        listener.state(message.isLoading ? { name: 'loading' } : { name: message.access ? 'no-script' : 'no-access', url });
      retry();
    } else if (message.type === 'hello') {
      failures = 0;
      if (message.page !== page) listener.events([{ kind: 'page', time: Date.now(), origin: message.origin }]);
      page = message.page;
      const { controlUi, origin, failure } = message;
      if (failure) listener.state({ name: 'no-recorder', failure });
      else if (!controlUi && message.isLoading) listener.state({ name: 'loading' });
      else listener.state({ name: controlUi ? 'control-ui' : 'other-page', origin });
    } else {
      cursors[message.page] = message.last;
      for (const old of Object.keys(cursors).slice(0, -MOST_CURSORS)) delete cursors[old];
      listener.events([...gapOf('evicted', message.missed), ...validEvents(message.lines)]);
    }
  }

  async function attach(): Promise<void> {
    if (failures) url = await inspectedUrl();
    try {
      if (!port) {
        port = browser.runtime.connect();
        port.onMessage.addListener((message) => receive(message as ToPanel));
        port.onDisconnect.addListener(() => {
          port = undefined;
          retry();
        });
      }
      port.postMessage({
        type: 'attach',
        tabId: browser.devtools.inspectedWindow.tabId,
        url,
        cursors,
      } satisfies FromPanel);
    } catch {
      // An extension that was reloaded or updated leaves its old panel with no runtime.
      listener.state({ name: 'extension-reloaded' });
    }
  }

  void attach();
  return (ask) => port?.postMessage({ type: 'ask', ask } satisfies FromPanel);
}
