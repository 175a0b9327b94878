import type { Ask } from '../events/ask.ts';
import type { HttpEvent } from '../events/event.ts';

/** For each page that the panel has read from, the number of the last event that it has. */
export type Cursors = Record<string, number>;

export type FromPanel = { type: 'attach'; tabId: number; url: string; cursors: Cursors } | { type: 'ask'; ask: Ask };

export type ToPanel =
  /** `origin` is read by the extension's own script, so the page cannot choose it. `failure` is why the recorder is missing. */
  | { type: 'hello'; page: string; origin: string; controlUi: boolean; isLoading: boolean; failure?: string }
  /** `missed` events before these had left the buffer. `last` is the number of the last one. */
  | { type: 'events'; page: string; last: number; missed: number; lines: string[] }
  /** No script of ours answers in the tab. */
  | { type: 'detached'; access: boolean; isLoading: boolean };

export type ToBackground =
  | { type: 'load-recorder' | 'load-look' | 'check-access' }
  | { type: 'open-options'; site: string; tabId: number }
  | { type: 'site-granted'; tabId?: number };

export type ToBridge = { type: 'frame-load'; event: HttpEvent } | { type: 'access-changed' };
