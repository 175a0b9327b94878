import type { EventOf, Logged } from '../../events/event.ts';
import type { ConsoleEntry, Look, WidgetSize } from '../../events/widget.ts';
import type { Seen } from './record.ts';

/** All that one load of an embed's document has said. */
export interface WidgetLoad {
  /** The event with which it began. */
  key: number;
  id: string;
  /** Its first report was seen. */
  isFromStart: boolean;
  /** When it first reported its size, which it does once it has loaded. */
  loadedAt?: number;
  entries: (ConsoleEntry & { event: number; isLate?: boolean })[];
  dropped: number;
  size?: WidgetSize & { event: number };
  /** Its look was to be reported, which older captures did not do. */
  expectsLook?: boolean;
  look?: Look & Seen & { isLate: boolean };
  /** Its events, but for sizes and looks that a later one has replaced. */
  events: number[];
}

export const widgetResource = (embed: string, runId = '') => ({ name: 'widget', id: `${embed} ${runId}` }) as const;

export function addReport(
  load: WidgetLoad,
  { key, time, entry, size, dropped, look, expectsLook }: Logged<EventOf<'widget'>>,
): void {
  load.expectsLook ??= expectsLook;
  if (look) {
    load.events = load.events.filter((event) => event !== load.look?.event);
    load.look = {
      ...look,
      event: key,
      time,
      isLate: load.look?.isLate || (load.look?.pending === false && !load.look.faults.length),
    };
  }
  if (entry) load.entries.push({ ...entry, event: key, isLate: load.loadedAt !== undefined });
  // A hidden pane has no width, which says nothing of the document.
  if (size && (size.width || !load.size)) {
    load.events = load.events.filter((event) => event !== load.size?.event);
    load.size = { ...size, event: key };
  }
  if (size) load.loadedAt ??= time;
  load.dropped = dropped ?? load.dropped;
  load.events.push(key);
}
