import type { Bubble } from '../../../events/event.ts';
import { oncePer } from '../../../general/memoized.ts';
import type { Absence } from '../../assemble/coverage.ts';
import { viewCutShortBy, viewDueAt } from '../../receipts/deadlines.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Stage } from '../../receipts/trail.ts';
import { step, unknownAt } from '../../receipts/trail.ts';

/** Whether the page is still likely to draw something of this turn. */
export const awaitsPage = ({ mayStillLoad, bubbles, record, gateway }: ObservedTurn): boolean =>
  mayStillLoad && (record.view ? bubbles !== undefined && !record.view.hidden : gateway.showsSession(record.sessionKey));

/** The turn's bubbles: those that the page shows now, and those that it showed before they left the screen. */
export const drawnBubbles = oncePer(({ bubbles = [], record }: ObservedTurn): Bubble[] => {
  const stored = new Set([...record.rows.values()].map(({ id }) => id));
  const isOffScreen = ({ entryId }: Bubble) => stored.has(entryId) && bubbles.every((shown) => shown.entryId !== entryId);
  return [...[...record.bubblesSeen.values()].filter(isOffScreen), ...bubbles];
});

/** The `shown` step when the page has not said. */
export function unseen(turn: ObservedTurn): Stage {
  if (turn.lacksPage) return unknownAt('shown', 'unknown/no-page-state', turn.lacksPage);
  if (awaitsPage(turn)) return step('shown', 'waiting', 'The page has not drawn it yet.');
  if (turn.record.view?.folded) return step('shown', 'unknown', 'The page has folded part of this turn away.');
  return step(
    'shown',
    'unknown',
    turn.bubbles?.length ? 'This output was not seen in the reply’s bubble.' : 'The page was not seen to draw this reply.',
  );
}

/** Whether what the page last showed can count against it. */
export function isViewStable({ record, now }: ObservedTurn): boolean {
  if (!record.view || record.view.hidden || viewCutShortBy(record) !== undefined) return false;
  return now >= viewDueAt(record);
}

/** What a claim from the last view needs: that the page did not draw anything else soon after. */
export const noRedraw = ({ record }: ObservedTurn): Absence => ({
  of: 'page',
  after: record.view?.key,
  until: viewDueAt(record),
});
