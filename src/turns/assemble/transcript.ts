import type { FrameEvent, Logged } from '../../events/event.ts';
import { textsOf } from '../../openclaw/blocks.ts';
import type { StoredMessage } from '../../openclaw/gateway-frames.ts';
import type { TurnRecord } from './record.ts';
import { type Form, messageKey, noteMessage, runOf } from './rows.ts';
import type { Origin, TurnIndex } from './turn-index.ts';

/** One frame of stored messages, and where its effects go. */
export interface Arrival {
  index: TurnIndex;
  event: Logged<FrameEvent>;
  origin: Origin;
  changed(turn: TurnRecord): void;
}

/** The gateway's clock and the browser's can differ by this much. */
const CLOCK_SKEW = 5000;

const promptOf = (message: StoredMessage) => textsOf(message).join('\n');

function knownTurn(index: TurnIndex, sessionKey: string, message: StoredMessage): TurnRecord | undefined {
  return index.run(runOf(message)) ?? index.message(sessionKey, messageKey(message));
}

function newTurn({ index, origin }: Arrival, message: StoredMessage): TurnRecord {
  const runId = runOf(message);
  return index.create(
    runId ?? `${origin.sessionKey} ${messageKey(message)}`,
    { ...origin, time: message.timestamp ?? origin.time },
    runId,
  );
}

const placed = new WeakSet<StoredMessage>();

function place(arrival: Arrival, turn: TurnRecord, message: StoredMessage, form: Form): void {
  if (placed.has(message)) return;
  placed.add(message);
  arrival.index.addMessage(turn, messageKey(message));
  if (noteMessage(turn, message, form, arrival.event)) arrival.changed(turn);
}

/** The live run that a user message started, where the message does not name it. */
function startedBy({ index, origin }: Arrival, message: StoredMessage): TurnRecord | undefined {
  const turn = index.newestLive(origin.sessionKey);
  if (!turn || turn.promptId || runOf(message) || (message.timestamp ?? 0) > (turn.endedAt ?? Infinity) + CLOCK_SKEW)
    return undefined;
  return turn.prompt === undefined || promptOf(message).trim().endsWith(turn.prompt.trim()) ? turn : undefined;
}

/** A `session.message` event, or the answer to `chat.message.get`. */
export function readPushed(arrival: Arrival, message: StoredMessage, form: Form): void {
  const { index, origin } = arrival;
  const known = knownTurn(index, origin.sessionKey, message);
  if (message.role === 'user') {
    const turn = known ?? startedBy(arrival, message);
    if (!turn) return;
    index.setPrompt(turn, promptOf(message), message.__openclaw?.id);
    arrival.changed(turn);
    return;
  }
  // Older releases do not name the run, and can store a reply after it has ended.
  const newest = runOf(message) ? undefined : index.newestLive(origin.sessionKey);
  const answered = newest?.state !== 'running' && [...(newest?.rows.values() ?? [])].some(({ author }) => author === 'model');
  const byGateway = message.model === 'delivery-mirror' || message.model === 'gateway-injected';
  const turn = known ?? (answered && !byGateway ? undefined : newest);
  if (turn || (message.role === 'assistant' && form === 'pushed'))
    place(arrival, turn ?? newTurn(arrival, message), message, form);
}

/** A user message and all that follows it until the next. */
interface Exchange {
  prompt?: StoredMessage;
  replies: StoredMessage[];
}

function exchangesOf(messages: StoredMessage[]): Exchange[] {
  const exchanges: Exchange[] = [{ replies: [] }];
  for (const message of messages) {
    if (message.role === 'user') exchanges.push({ prompt: message, replies: [] });
    else exchanges.at(-1)?.replies.push(message);
  }
  return exchanges;
}

/** A list of stored messages. Only a whole page can show that a reply is missing. */
export function readHistory(arrival: Arrival, messages: StoredMessage[], form: 'history' | 'asked', wholePage: boolean): void {
  const { index, origin, event } = arrival;
  const exchanges = exchangesOf(messages);
  const answered = new Set<TurnRecord>();
  const prompted = new Set<TurnRecord>();
  for (const exchange of exchanges) {
    const { prompt, replies } = exchange;
    const known = (message: StoredMessage) => knownTurn(index, origin.sessionKey, message);
    const isLast = exchange === exchanges.at(-1);
    let turn =
      (prompt && known(prompt)) ??
      replies.map(known).find(Boolean) ??
      (prompt && isLast ? startedBy(arrival, prompt) : undefined);
    let first = turn;
    for (const message of replies) {
      const namesOtherRun = runOf(message) !== undefined && turn?.runId !== undefined && runOf(message) !== turn.runId;
      turn = known(message) ?? (namesOtherRun ? undefined : turn);
      if (!turn && message.role !== 'assistant') continue;
      turn ??= newTurn(arrival, message);
      first ??= turn;
      place(arrival, turn, message, form);
      if (message.role === 'assistant' && message.stopReason !== 'toolUse') answered.add(turn);
    }
    if (!first || !prompt) continue;
    const isNews = !first.promptId;
    if (isNews || first.promptId !== messageKey(prompt)) index.setPrompt(first, promptOf(prompt), messageKey(prompt));
    if (isNews) arrival.changed(first);
    prompted.add(first);
  }
  if (form === 'asked') return;

  for (const turn of answered) {
    // After a reload or a reconnection the page loads this turn's frames and files again.
    const redrawn = turn.socket !== undefined && turn.socket !== event.socket;
    if (redrawn) Object.assign(turn, { evidenceFrom: event.key, settings: origin.settings });
    const endWasMissed = turn.state === 'running' && (redrawn || turn.gap !== undefined);
    if (endWasMissed) turn.finish('done', event.time);
    if (redrawn || endWasMissed || turn.omittedBy) arrival.changed(turn);
    turn.socket = event.socket;
    turn.omittedBy = undefined;
  }
  for (const turn of wholePage ? prompted : []) {
    const askedAfterEnd = turn.state !== 'running' && (event.request?.time ?? event.time) >= (turn.endedAt ?? 0);
    if (answered.has(turn) || turn.omittedBy || !askedAfterEnd) continue;
    turn.omittedBy = { event: event.key, time: event.time };
    arrival.changed(turn);
  }
}
