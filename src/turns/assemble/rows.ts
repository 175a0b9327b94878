import type { StoredMessage, ToolUse } from '../../openclaw/messages.ts';
import type { Filing } from './filing.ts';
import { type Copy, copyOf, type Form, latest, type TurnRecord } from './record.ts';

/** Returns whether the turn learned anything. A record is replaced, never changed, so that checks can remember it. */
export function noteTool(turn: TurnRecord, use: ToolUse, event: number, isFromHistory = false): boolean {
  const known = turn.tools.get(use.id);
  const addsResult = use.result !== undefined && (!known?.result || (known.isFromHistory && !isFromHistory));
  if (known && !addsResult && (use.args === undefined || known.args !== undefined)) return false;
  const outcome = addsResult || !known?.result ? { result: use.result, event, isFromHistory } : known;
  turn.tools.set(use.id, { ...outcome, id: use.id, name: known?.name || use.name, args: known?.args ?? use.args });
  return true;
}

const otherContent = ({ files, canvases, delivery, otherBlocks = [] }: Copy) =>
  files.length || canvases.length || otherBlocks.length || delivery
    ? JSON.stringify([files, canvases, otherBlocks, delivery])
    : '';
const isSame = (a: Copy, b: Copy) => a.text === b.text && otherContent(a) === otherContent(b);

/** Only history can say how a run ended that was not seen to end. A failed attempt that a later row replaces has healed. */
function noteEnding(turn: TurnRecord, message: StoredMessage, { event, coverage }: Filing): boolean {
  const state = message.ended ?? 'done';
  const endWasSeen = turn.live && !(coverage.gapsOf(turn).length && message.ended && !turn.run.ending);
  if (endWasSeen || !turn.endsRun || turn.state === state || message.author === 'media') return false;
  turn.run.state = state;
  turn.run.ending = { event, error: message.error ?? message.texts.join('\n') };
  return true;
}

const rowKeyOf = ({ key, part }: StoredMessage) => `${key} ${part}`;

function noteRow(turn: TurnRecord, message: StoredMessage, seenAs: Form, filing: Filing): boolean {
  const copy = copyOf(message, filing, filing.reading);
  const isEmpty = !copy.text.trim() && !copy.files.length && !copy.canvases.length && !copy.otherBlocks?.length;
  const key = rowKeyOf(message);
  if (isEmpty && (message.ended || message.tools.length)) return false;

  const row = turn.rows.get(key) ?? { id: message.id, author: message.author, newest: seenAs };
  const form = seenAs === 'pushed' && row.pushed ? 'updated' : seenAs;
  const reachesPage = form !== 'full' && form !== 'disk' && form !== 'file';
  const known = form === 'updated' ? latest(row) : row[form];
  const shown = latest(row);
  if (known && isSame(known, copy) && (!reachesPage || !shown || isSame(shown, copy))) return false;
  // One string serves every form that has the same text.
  if (copy.text === row.pushed?.text) Object.assign(copy, { text: row.pushed.text, texts: row.pushed.texts });
  row[form] = copy;
  if (reachesPage) row.newest = form;
  turn.rows.set(key, row);
  return true;
}

/** Returns whether that may change which of a stopped reply's rows count. */
function noteListing(turn: TurnRecord, message: StoredMessage, form: Form, event: number): boolean {
  const row = turn.rows.get(rowKeyOf(message));
  if (!row || form !== 'history' || turn.state !== 'aborted') return false;
  row.listedAt = event;
  return turn.rows.size > 1;
}

/** Takes a message from the turn that it was first filed with, once its true place is known. */
function move(message: StoredMessage, from: TurnRecord, to: TurnRecord, filing: Filing): void {
  for (const [key, row] of from.rows) {
    if (!key.startsWith(`${message.key} `)) continue;
    from.rows.delete(key);
    to.rows.set(key, row);
    if (row.pushed) to.events.push(row.pushed.event);
  }
  for (const { id } of message.tools) {
    const tool = from.tools.get(id);
    if (tool && from.tools.delete(id)) noteTool(to, tool, tool.event, tool.isFromHistory);
  }
  if (message.ended && !from.live && from.run !== to.run) Object.assign(from.run, { state: 'done', ending: undefined });
  filing.changed(from);
  filing.changed(to);
}

export function noteUnreadable(turn: TurnRecord, part: string | undefined, filing: Filing): void {
  if (!part) return;
  filing.coverage.touch(turn, filing.coverage.unreadableIn(part, { key: filing.event, time: filing.time }));
  filing.changed(turn);
}

function noteSaid(turn: TurnRecord, { key, time }: StoredMessage): void {
  turn.run.said.add(key);
  if (time === undefined) return;
  const { first = time, last = time } = turn.modelTimes ?? {};
  turn.modelTimes = { first: Math.min(first, time), last: Math.max(last, time) };
}

/** Adds one form of a stored message to a turn. */
export function placeMessage(turn: TurnRecord, message: StoredMessage, form: Form, filing: Filing): void {
  const session = filing.index.session(turn.sessionKey);
  const earlier = session.turnOf(message.key);
  if (earlier && earlier !== turn) move(message, earlier, turn, filing);
  session.assign(message.key, turn, filing.event);
  if (message.runId === turn.id) turn.run.executed = true;
  if (message.kind === 'reply' && (message.author === 'model' || message.author === 'commentary')) noteSaid(turn, message);
  turn.lastStoredAt = Math.max(turn.lastStoredAt, message.time ?? 0);
  noteUnreadable(turn, message.unreadable ?? (filing.isNewer && !message.id ? 'message.id' : undefined), filing);

  const news = message.tools.map((use) => noteTool(turn, use, filing.event, form !== 'file' && form !== 'disk'));
  if (message.kind === 'reply')
    news.push(
      noteEnding(turn, message, filing),
      noteRow(turn, message, form, filing),
      noteListing(turn, message, form, filing.event),
    );
  if (news.includes(true)) filing.changed(turn);
}
