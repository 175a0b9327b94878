import type { Absence } from '../../assemble/coverage.ts';
import { viewCutShortBy, viewDueAt } from '../../receipts/deadlines.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { type Step, step } from '../../receipts/trail.ts';

/** Whether the page is still likely to draw something of this turn. */
export const awaitsPage = ({ mayStillLoad, bubbles, record }: ObservedTurn): boolean =>
  mayStillLoad && bubbles !== undefined && !record.view?.hidden;

/** The `shown` step when the page has not said. */
export function unseen(turn: ObservedTurn): Step {
  const { bubbles } = turn;
  if (awaitsPage(turn)) return step('shown', 'waiting', 'The page has not drawn it yet.');
  if (turn.record.view?.folded) return step('shown', 'unknown', 'Not seen. The page has folded part of this turn away.');
  const note = bubbles?.length
    ? 'Not seen in its bubble.'
    : 'Its bubble has not been seen. The transcript draws only what is on screen.';
  return step('shown', 'unknown', note);
}

/** Whether what the page last showed can count against it. */
export function viewHasStood({ record, now }: ObservedTurn): boolean {
  if (!record.view || record.view.hidden || viewCutShortBy(record) !== undefined) return false;
  return now >= viewDueAt(record);
}

/** What a claim from the last view needs: that the page did not draw anything else soon after. */
export const noRedraw = ({ record }: ObservedTurn): Absence => ({
  of: 'page',
  after: record.view?.key,
  until: viewDueAt(record),
});
