import type { HttpEvent } from '../events/event.ts';
import { CHANNEL } from './channel.ts';

/** A page that never signs in never answers. */
const MOST_HELD = 200;

type Question = [hide: string, hidden: string, addresses: string];

/** Asks the recorder, which answers at once if it can. Playwright runs this in the page, so it uses nothing outside itself. */
export function askRecorder([hide, hidden, addresses]: Question): unknown {
  let answer: unknown;
  const take = (event: Event) => {
    answer = (event as CustomEvent).detail;
  };
  document.addEventListener(hidden, take);
  document.dispatchEvent(new CustomEvent(hide, { detail: addresses }));
  document.removeEventListener(hidden, take);
  return answer;
}

/** Only the page knows its credentials, so a load that was seen from outside waits here until the page has hidden them. */
export class HeldLoads {
  readonly #ask: (question: Question) => unknown;
  readonly #report: (load: HttpEvent) => void;
  readonly #held: HttpEvent[] = [];
  #releasing = Promise.resolve();

  constructor(ask: (question: Question) => unknown, report: (load: HttpEvent) => void) {
    this.#ask = ask;
    this.#report = report;
  }

  add(load: HttpEvent): void {
    if (this.#held.length < MOST_HELD) this.#held.push(load);
    this.release();
  }

  /** Call it whenever the page may have become able to answer. */
  release(): void {
    if (this.#held.length) this.#releasing = this.#releasing.then(() => this.#releaseInOrder()).catch(() => {});
  }

  async #releaseInOrder(): Promise<void> {
    for (let [load] = this.#held; load; [load] = this.#held) {
      const answer = await this.#ask([CHANNEL.hide, CHANNEL.hidden, `${load.url}\n${load.redirect ?? ''}`]);
      if (typeof answer !== 'string') return;
      const [url = '', redirect] = answer.split('\n');
      this.#held.shift();
      this.#report({ ...load, url, redirect: redirect || undefined });
    }
  }
}
