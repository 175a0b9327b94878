import type { Page } from '@playwright/test';
import type { Logged } from '../events/event.ts';
import { captureText, exportCapture } from '../files/write/export-capture.ts';
import { type Report, type ReportedTurn, reportOf, reportOfTurn } from '../files/write/report.ts';
import type { ReadonlyRecord } from '../turns/assemble/record.ts';
import { TurnLog } from '../turns/turn-log.ts';
import { observe } from './observe.ts';
import { until } from './wait.ts';

export interface Watcher {
  /** Every turn of the sessions that the page has shown, oldest first, as the panel would show it now. */
  turns(): Promise<ReportedTurn[]>;
  /** Does something that starts a turn, and resolves to that turn once its outcomes are known. */
  nextTurn(action: () => unknown, options?: { timeout?: number }): Promise<ReportedTurn>;
  /** The text of a capture without secrets, which the panel and `inspect` open. */
  capture(options?: { prose?: boolean }): Promise<string>;
}

type Choice = (begun: ReadonlyRecord[]) => ReadonlyRecord | undefined;

const LONGEST_TURN = 300_000;

const isSentHere = ({ sentHere }: ReadonlyRecord) => sentHere;

/** The panel's log, fed by Playwright. */
export class PageLog implements Watcher {
  readonly log = new TurnLog();
  readonly events: Logged[] = [];
  readonly #page: Page;
  /** The turns that a call of `nextTurn` has resolved to, or will. */
  readonly #taken = new Set<string>();

  constructor(page: Page) {
    this.#page = page;
  }

  async start(): Promise<this> {
    await observe(this.#page, (event) => {
      const logged = { ...event, key: this.events.length };
      this.events.push(logged);
      this.log.add(logged);
    });
    return this;
  }

  async report(): Promise<Report> {
    await this.#caughtUp();
    return reportOf(this.events, Date.now());
  }

  readonly turns = async () => (await this.report()).turns.filter(this.#wasShown);

  readonly capture: Watcher['capture'] = async (options) => {
    await this.#caughtUp();
    return captureText(exportCapture(this.events, this.log, this.log.turns(Date.now()).filter(this.#wasShown), options));
  };

  /** A prompt that this page sent comes before a run that merely began meanwhile. */
  readonly nextTurn: Watcher['nextTurn'] = (action, { timeout = LONGEST_TURN } = {}) =>
    this.#turnAfter(action, (begun) => begun.find(isSentHere) ?? begun.find(this.#wasShown), timeout);

  /** As `nextTurn`, for an action that is known to send a prompt. The page can take a while to do so. */
  nextSentTurn(action: () => unknown): Promise<ReportedTurn> {
    return this.#turnAfter(action, (begun) => begun.find(isSentHere), LONGEST_TURN);
  }

  async #turnAfter(action: () => unknown, choose: Choice, timeout: number): Promise<ReportedTurn> {
    await this.#caughtUp();
    const from = this.events.length;
    await action();
    let id: string | undefined;
    const settled = () => {
      if (this.#page.isClosed()) throw new Error('The page closed before the turn ended.');
      const turns = this.log.turns(Date.now());
      if (id) this.#taken.delete(id);
      id = choose(this.log.recordsSince(from).filter((record) => record.live && !this.#taken.has(record.id)))?.id;
      if (id) this.#taken.add(id);
      return turns.find((turn) => turn.id === id && turn.settled);
    };
    const turn = await until(() => this.#awaited(id), settled, timeout);
    return reportOfTurn(this.events, this.log, turn);
  }

  readonly #wasShown = ({ sessionKey }: { sessionKey: string }) => this.log.gateway.sessionsShown.has(sessionKey);

  #awaited(id: string | undefined): string {
    if (id) return 'the turn to end';
    if (this.log.gateway.socket) return 'a turn to begin';
    return 'a turn. No gateway socket was seen: call watch(page) before the page navigates to the Control UI';
  }

  /** The recorder works in a task of its own, so one more round trip brings all that the page has seen. */
  async #caughtUp(): Promise<void> {
    await this.#page.evaluate(() => new Promise((resolve) => setTimeout(resolve))).catch(() => {});
  }
}

const logs = new WeakMap<Page, Promise<PageLog>>();

export function logOf(page: Page): Promise<PageLog> {
  const log = logs.get(page) ?? new PageLog(page).start();
  logs.set(page, log);
  return log;
}

/** Gives the panel's turns for any page, with no extension. Call it before the page navigates. */
export async function watch(page: Page): Promise<Watcher> {
  const { turns, nextTurn, capture } = await logOf(page);
  return { turns, nextTurn, capture };
}
