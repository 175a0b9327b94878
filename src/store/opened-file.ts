import { effect, signal } from '@preact/signals';
import { checkFileSize } from '../files/read/bytes.ts';
import { EventLog } from './event-log.ts';
import type { FromWorker } from './file-worker.ts';
import { NO_CAPS } from './kept-events.ts';

/**
 * A file, read off the main thread into a log of its own. `takeOver` may use that log in some other way, and then says
 * so by returning true.
 */
export function createOpenedFile(takeOver: (log: EventLog, show: () => void) => boolean) {
  /** Why the last file was not opened. */
  const refusal = signal<string | undefined>(undefined);
  const current = signal<{ name: string; log: EventLog } | undefined>(undefined);
  const loading = signal<{ name: string; progress?: number } | undefined>(undefined);
  let cancel = () => {};

  function open(file: File): void {
    cancel();
    refusal.value = undefined;
    const { name } = file;
    const refuse = (message: string) => {
      cancel();
      refusal.value = `${name} was not opened. ${message}`;
    };
    try {
      checkFileSize(file.size);
    } catch (error) {
      refuse((error as Error).message);
      return;
    }
    const log = new EventLog(NO_CAPS, () => Infinity);
    const worker = new Worker(new URL('./file-worker.ts', import.meta.url), { type: 'module' });
    const total = signal<number | undefined>(undefined);
    const stopWatching = effect(() => {
      void log.revision.value;
      loading.value = { name, progress: total.value ? log.read / total.value : undefined };
      if (log.read !== total.value || !log.isCurrent) return;
      const show = () => {
        current.value = { name, log };
      };
      queueMicrotask(() => {
        cancel();
        if (!takeOver(log, show)) show();
      });
    });
    cancel = () => {
      worker.terminate();
      stopWatching();
      loading.value = undefined;
    };
    worker.onerror = () => refuse('The browser could not read it.');
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ('error' in data) return refuse(data.error);
      log.add(data.events);
      total.value = data.total;
    };
    worker.postMessage(file);
  }

  return {
    current,
    loading,
    refusal,
    open,
    close(): void {
      cancel();
      current.value = undefined;
    },
  };
}
