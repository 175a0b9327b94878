import type { Logged, ViewEvent } from '../../events/event.ts';
import { groupBy } from '../../general/group-by.ts';
import type { Seen, TurnRecord } from './record.ts';
import type { Session } from './session.ts';
import type { TurnIndex } from './turn-index.ts';

const MOST_REDRAWS = 8;

/** An older page can lose a new prompt's bubble until its run ends, and then draws that run under the prompt before. */
const mayHoldLaterRun = ({ followed }: ViewEvent, turn: TurnRecord, { live }: Session): boolean =>
  !followed && live.findLastIndex(({ state }) => state === 'running') > live.lastIndexOf(turn);

/** Older Control UIs put no id on a bubble, so the user's words have to serve. */
function promptedTurn(view: ViewEvent, session: Session, index: TurnIndex): TurnRecord | undefined {
  const { promptId, runId, prompt, repeats, bubbles } = view;
  if (promptId !== undefined || runId !== undefined)
    return session.turnOf(promptId) ?? index.all.get(runId ?? '') ?? index.answering(runId);
  if (bubbles.some(({ entryId }) => entryId)) return undefined;
  const turn = session.byPrompt.get(prompt)?.at(-1 - repeats);
  return turn && mayHoldLaterRun(view, turn, session) ? undefined : turn;
}

/** A hidden pane, or a prompt whose answer lies past the rows that are drawn, says less than what was seen before. */
function saysLess(view: ViewEvent, { view: before, omittedBy }: TurnRecord): boolean {
  if (!before?.bubbles.length || view.unreadable) return false;
  return view.hidden ? !before.hidden : !view.bubbles.length && !view.followed && !omittedBy;
}

/** A busy page can report a drawing ahead of frames that it received earlier, so the last one before the end counts too. */
function noteRedraw(turn: TurnRecord, time: number): void {
  if (turn.run.endedAt === undefined) turn.redrawnAt = [time];
  else if (turn.redrawnAt.length < MOST_REDRAWS) turn.redrawnAt = [...turn.redrawnAt, time];
}

/** Gives each turn its own bubbles, since several answers can stand under one prompt. Returns those turns. */
export function fileView(view: Logged<ViewEvent>, session: Session, index: TurnIndex, isOffline: boolean): TurnRecord[] {
  const prompted = promptedTurn(view, session, index);
  // A page that does not tell prompts from answers lists the prompt's own bubble.
  const answers = view.bubbles.filter(({ entryId }) => !entryId || session.turnOf(entryId)?.promptId !== entryId);
  const byTurn = groupBy(answers, ({ entryId }) =>
    entryId ? (session.turnOf(entryId) ?? (prompted?.rows.size ? undefined : prompted)) : prompted,
  );
  // Where the drawn rows begin after a prompt, its answer may stand above them.
  const showsPrompt = view.promptId !== undefined || !view.bubbles.length;
  // A bubble that no turn is known to own may yet be this one's.
  if (prompted && showsPrompt && !byTurn.has(prompted) && !byTurn.has(undefined)) byTurn.set(prompted, []);
  return [...byTurn].flatMap(([turn, bubbles]) => {
    const own = { ...view, bubbles };
    if (!turn || saysLess(own, turn)) return [];
    turn.view = own;
    turn.viewLeft = undefined;
    for (const frame of bubbles.flatMap(({ frames }) => frames)) turn.framesSeen.set(frame.id ?? frame.src ?? frame.title, frame);
    const cards = bubbles.flatMap((bubble) => bubble.cards);
    for (const { name, blocked, loading } of cards) if (!blocked && !loading) turn.loadedFiles.add(name);
    for (const { name, loaded } of bubbles.flatMap(({ images }) => images)) if (loaded) turn.loadedFiles.add(name);
    for (const bubble of view.unreadable ? [] : bubbles) if (bubble.entryId) turn.bubblesSeen.set(bubble.entryId, bubble);
    const hasErrorCard = cards.some(({ blocked }) => blocked);
    turn.cardsFailedOffline = hasErrorCard && (isOffline || turn.cardsFailedOffline);
    noteRedraw(turn, view.time);
    return turn;
  });
}

/** A session that is left is not redrawn, so what it showed last may have been passing. Returns the turns that were left. */
export function leaveViews(seen: Seen, sessionsOnScreen: string[], index: TurnIndex): TurnRecord[] {
  const shown = [...index.all.values()].filter(({ view, viewLeft }) => view && viewLeft === undefined);
  const left = shown.filter(({ sessionKey }) => !sessionsOnScreen.includes(sessionKey));
  for (const turn of left) turn.viewLeft = seen;
  return left;
}
