import { subscribe } from 'node:diagnostics_channel';
import { fieldsOf, stringOf } from '../general/fields.ts';
import { keepNewest } from '../general/keep-newest.ts';

const MOST_TRACES = 100;

/**
 * When a channel refuses an upload as too large, its plugin may send a notice in its place and report a success. Only
 * the status of that request shows it. Node publishes each status, and a subscriber cannot change a request.
 */
export class RefusedUploads {
  readonly #traceOf = new WeakMap<object, string | undefined>();
  readonly #refused = new Map<string | undefined, true>();

  /** `activeTrace` must not throw, since Node would raise that in the gateway. */
  watch(activeTrace: () => string | undefined): void {
    subscribe('undici:request:create', (message) => {
      const request = fieldsOf(fieldsOf(message).request);
      if (stringOf(request.contentType)?.startsWith('multipart/')) this.#traceOf.set(request, activeTrace());
    });
    subscribe('undici:request:headers', (message) => {
      const { request, response } = fieldsOf(message);
      const traceId = this.#traceOf.get(fieldsOf(request));
      if (traceId && fieldsOf(response).statusCode === 413) this.#refused.set(traceId, true);
      keepNewest(this.#refused, MOST_TRACES);
    });
  }

  /** Whether an upload was refused in a trace since this was last asked. */
  take(traceId: string | undefined): boolean {
    return this.#refused.delete(traceId);
  }
}
