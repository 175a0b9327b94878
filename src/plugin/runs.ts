import { keepNewest } from '../general/keep-newest.ts';

const MOST_TRACES = 2000;

/**
 * `message_sent` seldom names its run. But the gateway handles each inbound message in one trace, which holds both the
 * model's calls and the sends that follow from them.
 */
export class Runs {
  /** For each trace, the newest run of each session. The first is the one that the message started; others are subagents. */
  readonly #byTrace = new Map<string, Map<string | undefined, string>>();

  note(traceId: string, sessionKey: string | undefined, runId: string): void {
    this.#byTrace.set(traceId, (this.#byTrace.get(traceId) ?? new Map()).set(sessionKey, runId));
    keepNewest(this.#byTrace, MOST_TRACES);
  }

  find(traceId: string | undefined, sessionKey: string | undefined): string | undefined {
    const runs = this.#byTrace.get(traceId ?? '');
    return runs?.get(sessionKey) ?? runs?.values().next().value;
  }
}
