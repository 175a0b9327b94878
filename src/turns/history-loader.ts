import type { Ask } from '../events/ask.ts';
import type { TraceEvent } from '../events/event.ts';
import { fieldsOf, parseJson } from '../general/fields.ts';
import { decodeFrame, errorOf } from '../openclaw/decode.ts';
import type { Fact } from '../openclaw/facts.ts';

const LONGEST_ANSWER = 30_000;

/** Of 200 messages each. */
const MOST_PAGES = 25;

export interface Loaded {
  sessionKeys: string[];
  /** What could not be loaded. */
  notes: string[];
}

/** Has the page ask for the history of every session, which it fetches by itself only for those that it shows. */
export class HistoryLoader {
  readonly #send: (ask: Ask) => unknown;
  #awaited?: { method: string; settle(answer: Fact[] | string): void };

  constructor(send: (ask: Ask) => unknown) {
    this.#send = send;
  }

  /** It has to be given every event that comes from the page. */
  notice(event: TraceEvent): void {
    if (event.kind === 'page') this.#awaited?.settle('The page was loaded again.');
    if (event.kind !== 'frame' || !event.asked || event.type !== 'res' || event.name !== this.#awaited?.method) return;
    this.#awaited.settle(errorOf(fieldsOf(parseJson(event.text))) ?? decodeFrame(event));
  }

  /** Loads at least the messages since a time. */
  async load(since?: number): Promise<Loaded> {
    const activeMinutes = since && Math.ceil((Date.now() - since) / 60_000) + 1;
    const answer = await this.#ask({ ask: 'sessions', activeMinutes }, 'sessions.list');
    const list = typeof answer === 'string' ? undefined : answer.find((fact) => fact.kind === 'sessions');
    if (!list) throw new Error(`The gateway did not list its sessions. ${typeof answer === 'string' ? answer : ''}`.trim());
    const notes = list.hasMore ? [`Only the ${list.keys.length} most recent sessions were loaded.`] : [];
    for (const key of list.keys) {
      const failure = await this.#loadSession(key, since ?? 0);
      if (failure) notes.push(`The history of ${key} is incomplete. ${failure}`);
    }
    return { sessionKeys: list.keys, notes };
  }

  async #loadSession(sessionKey: string, since: number): Promise<string | undefined> {
    let offset: number | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const answer = await this.#ask({ ask: 'history', sessionKey, offset }, 'chat.history');
      if (typeof answer === 'string') return answer;
      const { messages = [], page } = answer.find((fact) => fact.kind === 'history') ?? {};
      if (page?.reachesStart || messages.some(({ kind, time = since }) => kind === 'prompt' && time < since)) return undefined;
      offset = page?.nextOffset;
      if (!offset) return 'The gateway gives only its newest messages.';
    }
    return `Only its newest ${MOST_PAGES} pages were loaded.`;
  }

  #ask(question: Ask, method: string): Promise<Fact[] | string> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => settle('The gateway did not answer.'), LONGEST_ANSWER);
      const settle = (answer: Fact[] | string) => {
        clearTimeout(timer);
        this.#awaited = undefined;
        resolve(answer);
      };
      this.#awaited = { method, settle };
      this.#send(question);
    });
  }
}
