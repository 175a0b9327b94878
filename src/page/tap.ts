import { CHANNEL, isFirst, listen, quietly } from './channel.ts';
import { tapFetch } from './fetch-tap.ts';
import { ObservationQueue, type Tap } from './observation.ts';
import { tapSockets } from './socket-tap.ts';

/** Runs before any script of the page. It only queues; the recorder, loaded in a Control UI alone, does the rest. */
export function installTap(): void {
  quietly(() => {
    if (!isFirst()) return;
    const queue = new ObservationQueue();
    const privateIds = new Set<string>();
    let tap: Tap | undefined = { queue, privateIds, nativeSend: tapSockets(queue, privateIds), nativeFetch: tapFetch(queue) };
    listen(CHANNEL.stop, () => queue.stop());
    listen(CHANNEL.join, (take) => {
      if (!tap || typeof take !== 'function') return;
      const handed = tap;
      tap = undefined;
      take(handed);
    });
  });
}
