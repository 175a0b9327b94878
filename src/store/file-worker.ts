import { FileError } from '../archive/file-error.ts';
import { openFile } from '../archive/open-file.ts';
import type { TraceEvent } from '../events/event.ts';

export type FromWorker = { progress: number } | { events: TraceEvent[]; done: boolean } | { error: string };

/** Small enough that receiving one does not stall the panel. */
const EVENTS_PER_MESSAGE = 1000;

const post = (message: FromWorker) => self.postMessage(message);

self.onmessage = async ({ data: file }: MessageEvent<File>) => {
  try {
    const events = openFile(new Uint8Array(await file.arrayBuffer()), (progress) => post({ progress }));
    for (let start = 0; start < events.length; start += EVENTS_PER_MESSAGE)
      post({ events: events.slice(start, start + EVENTS_PER_MESSAGE), done: false });
    post({ events: [], done: true });
  } catch (error) {
    post({ error: error instanceof FileError ? error.message : `It could not be read (${(error as Error).name}).` });
  }
};
