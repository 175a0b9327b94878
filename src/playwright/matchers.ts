import { setTimeout as pause } from 'node:timers/promises';
import { expect as base, type ExpectMatcherState } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import { turnText } from '../files/write/report-text.ts';
import { painter } from '../files/write/terminal.ts';
import { withoutRunnerCommands } from '../general/inert.ts';
import type { ProblemCode } from '../problems/catalogue.ts';
import { type Claim, delivers, hasNoProblems, hasProblem, showsEmbed } from './claims.ts';
import { logBehind, type PageLog, type Watcher } from './watch.ts';

type Subject = ReportedTurn | Watcher;

interface Retrying {
  /** For `chat`. Default: Playwright's own for `expect`. */
  timeout?: number;
}

const RETRY_AFTER = 100;

function resultOf(noun: string, turns: ReportedTurn[], claim: Claim, isNot: boolean, { holds, note } = claim.judge(turns)) {
  const opening = `Expected the ${noun} ${isNot ? 'not ' : ''}to ${claim.words}.${note ? ` ${note}` : ''}`;
  return {
    pass: holds ?? isNot,
    message: () => withoutRunnerCommands([opening, ...turns.map((turn) => turnText(turn, painter(false)))].join('\n\n')),
  };
}

async function retried(log: PageLog, claim: Claim, isNot: boolean, timeout: number) {
  const started = Date.now();
  for (;;) {
    const isOver = Date.now() > started + (timeout || Infinity);
    // That nothing is wrong can be said only once the last click has had its effect.
    const isTooSoon = Boolean(claim.isOfAbsence) !== isNot && (await log.isBusy(started));
    const turns = await log.turns();
    const verdict = claim.judge(turns);
    const isMet = verdict.holds === !isNot;
    if (isMet ? !isTooSoon : isOver) return resultOf('chat', turns, claim, isNot, verdict);
    if (isOver)
      return resultOf('chat', turns, claim, isNot, { note: 'The page is still busy, as when an App’s call has no answer.' });
    await pause(RETRY_AFTER);
  }
}

function match(subject: Subject, claim: Claim, state: ExpectMatcherState, { timeout = state.timeout }: Retrying = {}) {
  const log = logBehind(subject);
  if (log) return retried(log, claim, state.isNot, timeout);
  if (subject && 'problems' in subject) return resultOf('turn', [subject], claim, state.isNot);
  throw new TypeError('This matcher takes `chat`, or a turn, as from `await chat.send(…)`, `nextTurn` or `inspect`.');
}

/** On a turn, each judges it as it was. On `chat`, each judges all turns so far, retries, and has to be awaited. */
export const expect = base.extend({
  /** The file reached its reader. Name it as the reply does. */
  toDeliver(subject: Subject, source: string, options?: Retrying) {
    return match(subject, delivers(source), this, options);
  },
  /** The page showed the embed that has this ref, URL or title, or the MCP App of this tool. */
  toShowEmbed(subject: Subject, name: string, options?: Retrying) {
    return match(subject, showsEmbed(name), this, options);
  },
  /** The status is `ok`, or would be without the codes to `ignore`. An unknown one proves neither that nor the opposite. */
  toHaveNoProblems(subject: Subject, { ignore = [], ...options }: { ignore?: ProblemCode[] } & Retrying = {}) {
    return match(subject, hasNoProblems(ignore), this, options);
  },
  toHaveProblem(subject: Subject, code: ProblemCode, options?: Retrying) {
    return match(subject, hasProblem(code), this, options);
  },
});
