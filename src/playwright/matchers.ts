import { expect as base, type ExpectMatcherState } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import { turnText } from '../files/write/report-text.ts';
import { painter } from '../files/write/terminal.ts';
import { catalogue, type ProblemCode } from '../problems/catalogue.ts';
import { isLoud } from '../problems/problem.ts';
import { identityOf } from '../turns/checks/written.ts';

function checked(turn: ReportedTurn): ReportedTurn {
  if (Array.isArray(turn?.problems)) return turn;
  throw new TypeError('This matcher takes a turn, as from `await chat.send(…)`, `nextTurn` or `inspect`.');
}

function result(turn: ReportedTurn, { isNot }: ExpectMatcherState, pass: boolean, claim: string, note = '') {
  return {
    pass,
    message: () => `Expected the turn ${isNot ? 'not ' : ''}to ${claim}.${note}\n\n${turnText(turn, painter(false))}`,
  };
}

/** An unknown outcome proves neither a claim nor its opposite, so it fails both. */
function outcomeResult(
  turn: ReportedTurn,
  state: ExpectMatcherState,
  items: { outcome: string }[],
  wanted: string,
  claim: string,
) {
  const has = (outcome: string) => items.some((item) => item.outcome === outcome);
  if (!has(wanted) && has('unknown')) return result(turn, state, state.isNot, claim, ' What became of it is not known.');
  return result(turn, state, has(wanted), claim, items.length ? '' : ' The turn does not name it.');
}

export const expect = base.extend({
  /** The file reached the page. Name it as the reply does. */
  toDeliver(turn: ReportedTurn, source: string) {
    const isIt = (spelling: string) => identityOf(spelling) === identityOf(source);
    const found = checked(turn).attachments.filter(({ source: own, spellings = [] }) => [own, ...spellings].some(isIt));
    return outcomeResult(turn, this, found, 'delivered', `deliver “${source}”`);
  },

  /** The page showed the embed that has this ref, URL or title. */
  toShowEmbed(turn: ReportedTurn, name: string) {
    const found = checked(turn).embeds.filter(({ preview }) =>
      [preview?.viewId, preview?.url, preview?.title, preview?.mcpApp?.toolName].includes(name),
    );
    return outcomeResult(turn, this, found, 'shown', `show the embed “${name}”`);
  },

  /** It has no error and no warning. Notes do not count. */
  toHaveNoProblems(turn: ReportedTurn) {
    return result(turn, this, !checked(turn).problems.some(isLoud), 'have no problems');
  },

  toHaveProblem(turn: ReportedTurn, code: ProblemCode) {
    if (!Object.hasOwn(catalogue, code)) throw new TypeError(`There is no problem code “${code}”.`);
    return result(
      turn,
      this,
      checked(turn).problems.some((found) => found.code === code),
      `have the problem ${code}`,
    );
  },
});
