import { signal } from '@preact/signals';
import type { Ask } from '../events/ask.ts';
import type { TraceEvent } from '../events/event.ts';
import { HistoryLoader } from '../turns/history-loader.ts';

/** Loads the sessions and older messages that the page has not fetched. */
export function createAllHistory(send: (ask: Ask) => void) {
  const loader = new HistoryLoader(send);
  const state = signal<{ name: 'partial' | 'loading' | 'loaded'; notes: string[] }>({ name: 'partial', notes: [] });
  return {
    state,
    notice: (event: TraceEvent) => loader.notice(event),
    /** The log has lost what was loaded. */
    forget(): void {
      state.value = { name: 'partial', notes: [] };
    },
    async load(): Promise<void> {
      state.value = { name: 'loading', notes: [] };
      state.value = await loader.load().then(
        ({ notes }) => ({ name: 'loaded' as const, notes }),
        (error: Error) => ({ name: 'partial' as const, notes: [error.message] }),
      );
    },
  };
}
