import type { TraceEvent } from '../events/event.ts';
import { FileError } from '../files/read/file-error.ts';
import { listEvents } from '../files/read/open-file.ts';

export type FromWorker = { events: TraceEvent[]; total: number } | { error: string };

/** Small enough that receiving one does not stall the panel. */
const EVENTS_PER_MESSAGE = 250;

const post = (message: FromWorker) => self.postMessage(message);

self.onmessage = async ({ data: file }: MessageEvent<File>) => {
  try {
    const pending = listEvents(new Uint8Array(await file.arrayBuffer()));
    for (let start = 0; start === 0 || start < pending.length; start += EVENTS_PER_MESSAGE) {
      post({ events: pending.slice(start, start + EVENTS_PER_MESSAGE).map(({ read }) => read()), total: pending.length });
    }
  } catch (error) {
    post({ error: error instanceof FileError ? error.message : `It could not be read (${(error as Error).name}).` });
  }
};
