import type { EventOf, Logged } from '../../events/event.ts';
import type { ConsoleEntry, WidgetSize } from '../../events/widget.ts';

/** All that one load of an embed's document has said. */
export interface WidgetLoad {
  /** The event with which it began. */
  key: number;
  id: string;
  entries: (ConsoleEntry & { event: number })[];
  dropped: number;
  size?: WidgetSize & { event: number };
  /** Its events, but for sizes that a later one has replaced. */
  events: number[];
}

export const widgetResource = (embed: string, runId = '') => ({ name: 'widget', id: `${embed} ${runId}` }) as const;

export function addReport(load: WidgetLoad, { key, entry, size, dropped }: Logged<EventOf<'widget'>>): void {
  if (entry) load.entries.push({ ...entry, event: key });
  // A hidden pane has no width, which says nothing of the document.
  if (size && (size.width || !load.size)) {
    load.events = load.events.filter((event) => event !== load.size?.event);
    load.size = { ...size, event: key };
  }
  load.dropped = dropped ?? load.dropped;
  load.events.push(key);
}
