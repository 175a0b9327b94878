import type { TraceEvent } from '../events/event.ts';
import { FileError } from '../files/read/file-error.ts';
import { readEvents } from '../files/read/open-file.ts';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export type FromWorker = { events: TraceEvent[]; total: number } | { error: string };

/** Small enough that receiving one does not stall the panel. */
const EVENTS_PER_MESSAGE = 250;

const post = (message: FromWorker) => self.postMessage(message);

self.onmessage = ({ data: file }: MessageEvent<File>) => {
  try {
    const read = (start: number, length: number) =>
      new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, start + length)));
    const { total, events } = readEvents({ size: file.size, read });
    let batch: TraceEvent[] = [];
    for (const event of events) {
      if (batch.push(event) < EVENTS_PER_MESSAGE) continue;
      post({ events: batch, total });
      batch = [];
    }
    if (batch.length) post({ events: batch, total });
  } catch (error) {
    post({ error: error instanceof FileError ? error.message : `It could not be read (${(error as Error).name}).` });
  }
};
