import { afterEach, expect, test, vi } from 'vitest';
import { watchLoads } from './load-watcher.ts';

const URL = 'http://127.0.0.1:18789/api/chat/media/outgoing/main/a/full';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** What is reported of one player, in an order of events that a real browser does not give on demand. */
function reportsOf(steps) {
  const [reports, listeners] = [[], {}];
  class Player {
    currentSrc = URL;
  }
  class Observer {
    constructor(listener) {
      listeners.timing = listener;
    }
    observe() {}
  }
  vi.useFakeTimers();
  vi.stubGlobal('PerformanceObserver', Observer).stubGlobal('HTMLMediaElement', Player);
  vi.stubGlobal('HTMLImageElement', class {});
  vi.stubGlobal('document', { addEventListener: (name, listener) => Object.assign(listeners, { [name]: listener }) });
  watchLoads(({ status, error }) => reports.push(error ? `${status} failed` : `${status}`));
  const actions = {
    response: () => listeners.timing({ getEntries: () => [{ initiatorType: 'video', name: URL, responseStatus: 206 }] }),
    error: () => listeners.error({ target: new Player() }),
    wait: () => vi.runAllTimers(),
  };
  for (const step of steps.split(' ')) actions[step]();
  return reports;
}

test.each([
  ['response error', ['206', '206 failed']],
  ['error response wait', ['206 failed']],
  ['response error response wait', ['206', '206 failed', '206 failed']],
  ['error wait', ['0 failed']],
  ['error wait response', ['0 failed', '206']],
])('a player’s events in the order “%s”', (steps, expected) => expect(reportsOf(steps)).toEqual(expected));
