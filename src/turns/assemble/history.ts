import type { HistoryFact } from '../../openclaw/facts.ts';
import type { StoredMessage } from '../../openclaw/messages.ts';
import { joinLooseRuns } from './by-words.ts';
import type { Filing } from './filing.ts';
import { placeAfter } from './messages.ts';
import { placePrompt, REACH } from './prompts.ts';
import type { Settings, TurnRecord } from './record.ts';
import type { Session } from './session.ts';
import { noteStrayWidgets } from './stray-widgets.ts';

/** Which turns one response speaks of. */
interface Contents {
  prompted: TurnRecord[];
  answered: Set<TurnRecord>;
}

const isAnswer = ({ kind, tools }: StoredMessage) => kind === 'reply' && !tools.length;

/** The turn that is already known to own one of the messages between a prompt and the next. One that names its run is no guess. */
function turnOfReplies(messages: StoredMessage[], prompt: number, session: Session, { index }: Filing): TurnRecord | undefined {
  let guessed: TurnRecord | undefined;
  for (let position = prompt + 1; position < messages.length; position++) {
    const message = messages[position];
    if (!message || message.kind === 'prompt' || message.kind === 'boundary' || message.startsTurn) break;
    const turn = session.turnOf(message.key) ?? index.answering(message.runId);
    if (turn && message.runId) return turn;
    guessed ??= turn;
  }
  return guessed;
}

function placeAll({ messages, form }: HistoryFact, session: Session, filing: Filing): Contents {
  const contents: Contents = { prompted: [], answered: new Set() };
  const lastPrompt = messages.findLast(({ kind }) => kind === 'prompt');
  let turn: TurnRecord | undefined;
  for (const [position, message] of messages.entries()) {
    if (message.kind === 'prompt') {
      const next = turnOfReplies(messages, position, session, filing);
      turn = placePrompt(message, session, { isNewest: message === lastPrompt, next }, filing);
      contents.prompted.push(turn);
    } else {
      turn = placeAfter(turn, message, form, session, filing);
      if (turn && isAnswer(message) && !message.part) contents.answered.add(turn);
    }
  }
  return contents;
}

function noteAnswered(turn: TurnRecord, settings: Settings, filing: Filing): void {
  // After a reload or a reconnection the page loads this turn's files and embeds again.
  const redrawn = turn.socket !== undefined && turn.socket !== filing.socket;
  if (redrawn) Object.assign(turn, { drawnFrom: { event: filing.event, time: filing.time }, settings });
  const endWasMissed = turn.state === 'running' && (redrawn || filing.coverage.gapsOf(turn).length > 0);
  if (endWasMissed) turn.run.finish('done', filing.time);
  if (redrawn || endWasMissed || turn.omittedBy) filing.changed(turn);
  turn.socket = filing.socket;
  turn.omittedBy = undefined;
}

/** Pages are cut by rows and bytes, so the last prompt of one may have its answer on the next. */
function leftUnanswered({ page }: HistoryFact, { prompted, answered }: Contents): TurnRecord[] {
  return (page?.reachesEnd ? prompted : prompted.slice(0, -1)).filter((turn) => !answered.has(turn));
}

/** Live turns that the newest page lacks altogether, although it reaches back to before them. */
function leftOut({ messages, page }: HistoryFact, { prompted, answered }: Contents, session: Session): TurnRecord[] {
  if (!page?.reachesEnd) return [];
  const holdsAll = page.reachesStart && !messages.some(({ kind }) => kind === 'boundary');
  const firstSeen = session.messages.get(messages[0]?.key ?? '')?.firstSeen ?? Infinity;
  const since = Math.max(session.rewrittenAt, holdsAll ? -1 : firstSeen);
  const start = session.live.findLastIndex(({ firstEvent }) => firstEvent <= since) + 1;
  const present = new Set([...prompted, ...messages.flatMap(({ key }) => session.turnOf(key) ?? []), ...answered]);
  return session.live.slice(start).filter((turn) => !present.has(turn) && turn.rows.size > 0);
}

function noteOmitted(turn: TurnRecord, promptToo: boolean, filing: Filing): void {
  const askedAfterEnd = turn.state !== 'running' && filing.askedAt >= (turn.run.endedAt ?? 0);
  if (turn.omittedBy || !askedAfterEnd) return;
  turn.omittedBy = { event: filing.event, time: filing.time, promptToo };
  filing.changed(turn);
}

/** A list that holds a turn from its prompt on has all that was stored while frames were missed. */
function noteListed({ page }: HistoryFact, { prompted }: Contents, filing: Filing): void {
  for (const turn of page?.reachesEnd === false ? prompted.slice(0, -1) : prompted) {
    const makesUpForGap = filing.coverage.gapIn(turn, { of: 'messages' }) !== undefined;
    turn.listedIn = filing.event;
    if (makesUpForGap) filing.changed(turn);
  }
}

/** A list of stored messages. Only a page can show that a reply is missing. */
export function fileHistory(fact: HistoryFact, session: Session, settings: Settings, filing: Filing): void {
  if (fact.sessionId && session.id && fact.sessionId !== session.id) session.rewrittenAt = filing.event;
  session.id = fact.sessionId ?? session.id;
  const contents = placeAll(fact, session, filing);
  if (fact.page?.reachesEnd !== false) joinLooseRuns(fact.messages, session, filing);
  noteListed(fact, contents, filing);
  noteStrayWidgets(fact.messages, session, filing);
  if (fact.form === 'disk') return;
  session.isListed = true;
  for (const turn of session.live.slice(-REACH).filter(({ endsRun }) => endsRun?.awaitsHistory)) {
    turn.run.awaitsHistory = false;
    filing.changed(turn);
  }
  for (const turn of contents.answered) noteAnswered(turn, settings, filing);
  if (!fact.page) return;
  for (const turn of leftUnanswered(fact, contents)) noteOmitted(turn, false, filing);
  for (const turn of leftOut(fact, contents, session)) noteOmitted(turn, true, filing);
}
