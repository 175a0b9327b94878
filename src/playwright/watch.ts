import type { Page } from '@playwright/test';
import { contextOf } from '../events/context.ts';
import type { Logged } from '../events/event.ts';
import { captureText, exportCapture } from '../files/write/export-capture.ts';
import { scrubberOf } from '../files/write/log-scrubber.ts';
import { type Report, type ReportedTurn, reporterOf, reportOfTurn } from '../files/write/report.ts';
import { escapedLines } from '../general/inert.ts';
import { withDiagramsParsed } from '../normalizer/diagrams/parsed.ts';
import type { ReadonlyRecord } from '../turns/assemble/record.ts';
import { HistoryLoader } from '../turns/history-loader.ts';
import { Inquirer } from '../turns/inquirer.ts';
import type { Turn } from '../turns/turn.ts';
import { TurnLog } from '../turns/turn-log.ts';
import { askPage, observe } from './observe.ts';
import { OpenQuestions } from './open-questions.ts';
import { parseInNode } from './parse-diagram.ts';
import { unlisted } from './steps.ts';
import { until } from './wait.ts';

export interface Watcher {
  /** Every turn of the sessions that the page has shown, oldest first, as the panel would show it now. */
  turns(): Promise<ReportedTurn[]>;
  /** Does something that starts a turn, and resolves to that turn once its outcomes are known. */
  nextTurn(action: () => unknown, options?: { timeout?: number }): Promise<ReportedTurn>;
  /** The text of a capture without secrets, which the panel and `inspect` open. */
  capture(options?: { prose?: boolean }): Promise<string>;
}

export interface WatchOptions {
  /** Whether to ask the gateway for its log and a file's check when a turn ends with something unexplained. Default: true. */
  askGateway?: boolean;
}

type Choice = (begun: ReadonlyRecord[]) => ReadonlyRecord | undefined;

const LONGEST_TURN = 300_000;
const LONGEST_ANSWER = 10_000;
/** What a click makes a widget do has been reported within this time. */
const QUIET = 500;
const LOG = Symbol('log');

/** The log behind a `chat` or a watcher. */
export const logBehind = (subject: unknown): PageLog | undefined => (subject as { [LOG]?: PageLog } | undefined)?.[LOG];

const isSentHere = ({ sentHere }: ReadonlyRecord) => sentHere;

/** The panel's log, fed by Playwright. */
export class PageLog {
  readonly log = new TurnLog();
  events: Logged[] = [];
  /** The key of the next event. */
  nextEvent = 0;
  readonly history = new HistoryLoader((question) => askPage(this.#page, question).catch(() => {}));
  readonly #page: Page;
  /** The turns that a call of `nextTurn` has resolved to, or will. */
  readonly #taken = new Set<string>();

  readonly #inquirer?: Inquirer;
  readonly #sleepers = new Set<() => void>();
  readonly #open = new OpenQuestions();

  constructor(page: Page, { askGateway = true }: WatchOptions = {}, inquirer = new Inquirer()) {
    this.#page = page;
    if (askGateway) this.#inquirer = inquirer;
  }

  async start(): Promise<this> {
    await observe(this.#page, (event) => {
      const logged = { ...event, key: this.nextEvent++ };
      this.events.push(logged);
      this.log.add(logged);
      this.history.notice(event);
      this.#open.notice(event);
      for (const wake of this.#sleepers) wake();
    });
    return this;
  }

  get watcher(): Watcher {
    const { turns, nextTurn, capture } = this;
    return { turns, nextTurn, capture, [LOG]: this } as Watcher;
  }

  /** Resolves at the next event, or else when a turn's wait ends or `longest` has passed. */
  changed(longest = 500): Promise<void> {
    const now = Date.now();
    const due = this.log.judged.reduce((first, { waitsUntil = Infinity }) => Math.min(first, waitsUntil), now + longest);
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, Math.max(1, due - now));
      this.#sleepers.add(wake);
    });
  }

  forgetTurns(): void {
    this.log.forgetBefore(this.nextEvent, Infinity);
    this.#taken.clear();
    this.events = contextOf(this.events);
  }

  /** Forgets how one turn's embeds had loaded before an event. */
  forgetLoads(turnId: string, event: number): void {
    const kept = new Set([...contextOf(this.events).map(({ key }) => key), ...(this.log.record(turnId)?.events ?? [])]);
    this.log.forgetEvidence(turnId, event, Date.now());
    this.events = this.events.filter(({ key }) => key >= event || kept.has(key));
  }

  shownTurns(): Turn[] {
    return this.log.turns(Date.now()).filter(this.#wasShown);
  }

  /** Whether something that a widget does, or that was done to it, may still be on its way. */
  async isBusy(since: number): Promise<boolean> {
    await this.#caughtUp();
    const awaitsAnswer = this.shownTurns().some(({ embeds }) =>
      embeds.some(({ calls = [] }) => calls.some(({ failed }) => failed === undefined)),
    );
    return awaitsAnswer || Date.now() < since + QUIET;
  }

  async report(): Promise<Report> {
    await this.#caughtUp();
    await this.inquire();
    const reportAt = reporterOf(this.events);
    return withDiagramsParsed(() => reportAt(Date.now()), parseInNode);
  }

  reportOf(turn: Turn): Promise<ReportedTurn> {
    return withDiagramsParsed(() => reportOfTurn(this.events, this.log, turn), parseInNode);
  }

  readonly turns = async () => (await this.report()).turns.filter(this.#wasShown);

  readonly capture: Watcher['capture'] = async (options) => {
    await this.#caughtUp();
    await this.inquire();
    return captureText(exportCapture(this.events, this.log, this.shownTurns(), options));
  };

  /** A prompt that this page sent comes before a run that merely began meanwhile. */
  readonly nextTurn: Watcher['nextTurn'] = (action, { timeout = LONGEST_TURN } = {}) =>
    this.turnAfter(action, (begun) => begun.find(isSentHere) ?? begun.find(this.#wasShown), timeout);

  /** As `nextTurn`, for an action that is known to send a prompt. The page can take a while to do so. */
  nextSentTurn(action: () => unknown): Promise<ReportedTurn> {
    return this.turnAfter(action, (begun) => begun.find(isSentHere));
  }

  /** Does something, and resolves to the turn that is chosen among those that begin from then on. */
  async turnAfter(action: () => unknown, choose: Choice, timeout = LONGEST_TURN): Promise<ReportedTurn> {
    await this.#caughtUp();
    const from = this.nextEvent;
    await action();
    let id: string | undefined;
    const settled = () => {
      if (this.#page.isClosed()) throw new Error('The page closed before the turn ended.');
      const turns = this.log.turns(Date.now());
      void this.#ask();
      if (id) this.#taken.delete(id);
      id = choose(this.log.recordsSince(from).filter((record) => record.live && !this.#taken.has(record.id)))?.id;
      if (id) this.#taken.add(id);
      else this.#failIfDropped(from);
      // Of several prompts that steer a run at once, only the last is answered.
      const sharing = this.log.record(id ?? '')?.run.turns ?? [];
      const answering = sharing.slice(sharing.findIndex((turn) => turn.id === id)).find(({ isListed }) => isListed);
      return turns.find((turn) => turn.id === answering?.id && turn.settled);
    };
    for (;;) {
      const turn = await until(
        () => this.#awaited(id),
        settled,
        timeout,
        () => this.changed(),
      );
      if (!(await this.inquire())) return this.reportOf(turn);
    }
  }

  /** No turn will come of a prompt that the page has dropped. */
  #failIfDropped(from: number): void {
    const dropped = this.shownTurns()
      .flatMap(({ findings }) => findings)
      .find(({ code, events }) => code === 'widget/prompt-dropped' && events.some((key) => key >= from));
    if (!dropped) return;
    const text = `No turn began. ${dropped.code}: ${dropped.message}\nhelp: ${dropped.advice}`;
    throw new Error(escapedLines(scrubberOf(this.events, this.log).scrub(text)));
  }

  /** Puts the questions that are due to the gateway, as the panel does. A page that has gone leaves them unanswered. */
  async #ask(): Promise<void> {
    this.log.refresh(Date.now());
    const questions = this.log.gateway.connected ? (this.#inquirer?.due(this.log) ?? []) : [];
    this.#open.add(questions);
    for (const question of questions) await askPage(this.#page, question).catch(() => this.#open.clear());
  }

  /** Asks about what is unexplained, and waits for the answers. Resolves to whether there were any to wait for. */
  async inquire(): Promise<boolean> {
    const asking = this.#ask();
    const hasAsked = !this.#open.isEmpty;
    await asking;
    await until('the gateway’s answers', () => this.#open.isEmpty, LONGEST_ANSWER).catch(() => this.#open.clear());
    return hasAsked;
  }

  readonly #wasShown = ({ sessionKey }: { sessionKey: string }) => this.log.gateway.sessionsShown.has(sessionKey);

  #awaited(id: string | undefined): string {
    if (id) return 'the turn to end';
    if (this.log.gateway.socket) return 'a turn to begin';
    return 'a turn. No gateway socket was seen: call watch(page) before the page navigates to the Control UI';
  }

  /** The recorder works in a task of its own, so one more round trip brings all that the page has seen. */
  async #caughtUp(): Promise<void> {
    await unlisted(this.#page, () => this.#page.evaluate(() => new Promise((resolve) => setTimeout(resolve)))).catch(() => {});
  }
}

const logs = new WeakMap<Page, Promise<PageLog>>();

export function logOf(page: Page, options?: WatchOptions, inquirer?: Inquirer): Promise<PageLog> {
  const log = logs.get(page) ?? new PageLog(page, options, inquirer).start();
  logs.set(page, log);
  return log;
}

/** Gives the panel's turns for any page, with no extension. Call it before the page navigates. */
export async function watch(page: Page, options?: WatchOptions): Promise<Watcher> {
  return (await logOf(page, options)).watcher;
}
