import type { Logged, ViewEvent } from '../../events/event.ts';
import { groupBy } from '../../general/group-by.ts';
import type { TurnRecord } from './record.ts';
import type { Session } from './session.ts';
import type { TurnIndex } from './turn-index.ts';

/** Older Control UIs put no id on a bubble, so the user's words have to serve. */
function promptedTurn(
  { promptId, runId, prompt, repeats, bubbles }: ViewEvent,
  session: Session,
  index: TurnIndex,
): TurnRecord | undefined {
  if (promptId !== undefined || runId !== undefined) return session.turnOf(promptId) ?? index.byRun.get(runId ?? '');
  return bubbles.some(({ entryId }) => entryId) ? undefined : session.byPrompt.get(prompt)?.at(-1 - repeats);
}

/** Gives each turn its own bubbles, since several answers can stand under one prompt. Returns those turns. */
export function fileView(view: Logged<ViewEvent>, session: Session, index: TurnIndex): TurnRecord[] {
  const prompted = promptedTurn(view, session, index);
  const byTurn = groupBy(view.bubbles, ({ entryId }) => session.turnOf(entryId) ?? prompted);
  if (prompted && !byTurn.has(prompted)) byTurn.set(prompted, []);
  return [...byTurn].flatMap(([turn, bubbles]) => {
    if (turn) turn.view = { ...view, bubbles };
    return turn ?? [];
  });
}
