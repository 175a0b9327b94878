import { historyMessage, type StoredMessage } from '../../openclaw/gateway-frames.ts';

/** Each history response repeats most of the last one. A message that has not changed comes back as the same object. */
export class HistoryReader {
  #last = new Map<string, StoredMessage | undefined>();
  #lastSubject = '';

  /** `subject` names the session and the method, which must be the last one's for anything to count as a repeat. */
  read(subject: string, entries: unknown[]): StoredMessage[] {
    const last = subject === this.#lastSubject ? this.#last : undefined;
    this.#last = new Map();
    this.#lastSubject = subject;
    return entries.flatMap((entry) => {
      const json = JSON.stringify(entry);
      const message = last?.get(json) ?? historyMessage(entry);
      this.#last.set(json, message);
      return message ?? [];
    });
  }
}
