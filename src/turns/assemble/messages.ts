import { fileName } from '../../normalizer/media/file-name.ts';
import type { Fact } from '../../openclaw/facts.ts';
import type { StoredMessage } from '../../openclaw/messages.ts';
import { joinLooseRuns, runThatSaid } from './by-words.ts';
import { type Filing, isSeenSinceGap } from './filing.ts';
import { adopt, nameRun } from './handover.ts';
import { adoptStartedRun, awaitsRun, placePrompt } from './prompts.ts';
import { type Form, latest, type TurnRecord } from './record.ts';
import { placeMessage } from './rows.ts';
import type { Session } from './session.ts';

function newTurn({ runId, key, time }: StoredMessage, session: Session, filing: Filing): TurnRecord {
  const turn = filing.turn(runId ?? `${session.key} ${key}`, session, time);
  if (runId) nameRun(turn, runId, filing);
  return turn;
}

/** The turn of a message that follows one of `previous` in the transcript, if that is known. */
function turnAfter(previous: TurnRecord | undefined, message: StoredMessage, session: Session, filing: Filing) {
  const { runId, key, startsTurn } = message;
  if (runId === undefined) return (startsTurn ? undefined : previous) ?? session.turnOf(key);
  if (previous?.run.id === runId) return previous;
  const answering = filing.index.answering(runId);
  const namesNoRun = previous !== undefined && previous.run.id === undefined && answering?.prompt === undefined;
  if (previous && !startsTurn && (namesNoRun || (awaitsRun(previous) && answering?.prompt === undefined))) {
    adopt(previous, runId, filing);
    return previous;
  }
  return session.turnOf(key) ?? answering;
}

/** The gateway stores the files of all of a steered run's answers after the last one. */
function ownerOfFiles({ author, filesOf, texts, files }: StoredMessage, { run }: TurnRecord, session: Session) {
  if (author !== 'media' || run.shares.length < 2) return undefined;
  const text = texts.join('\n').trim();
  const speakers = run.turns.filter(
    ({ rows }) => text && [...rows.values()].some((row) => row.author !== 'media' && latest(row)?.text.trim() === text),
  );
  const namers = run.announced.filter(({ source }) => files.some(({ label }) => label === fileName(source)));
  const [named, ...others] = new Set(namers.map(({ event }) => run.turnAt(event)));
  if (speakers.length === 1) return speakers[0];
  return named && !others.length ? named : session.turnOf([...run.said][(filesOf ?? 0) - 1]);
}

/** Files a message other than a prompt, and returns the turn that the next one follows. */
export function placeAfter(
  previous: TurnRecord | undefined,
  message: StoredMessage,
  form: Form,
  session: Session,
  filing: Filing,
): TurnRecord | undefined {
  if (message.kind === 'boundary') return undefined;
  const known = turnAfter(previous, message, session, filing);
  if (!known && message.kind !== 'reply') return previous;
  const turn = known ?? newTurn(message, session, filing);
  placeMessage(ownerOfFiles(message, turn, session) ?? turn, message, form, filing);
  return turn;
}

/** Older releases do not name the run of a pushed message, and can store a reply after its run has ended. */
function likelyTurn(message: StoredMessage, activeRun: string | undefined, session: Session, filing: Filing) {
  const active = filing.index.answering(activeRun);
  if (activeRun && message.author !== 'mirror') return active ?? session.unclaimed;
  if (!filing.guessesRuns && message.kind === 'reply' && message.author === 'model') return session.unclaimed;
  const heard = session.live.filter((turn) => isSeenSinceGap(turn, filing));
  const newest =
    heard.findLast(({ state }) => state === 'running') ??
    heard.at(-1) ??
    (filing.guessesRuns ? runThatSaid(message, session) : undefined);
  // The gateway's own record of a stopped reply can come before the model's.
  const isItsEnd = message.ended === 'aborted' && newest?.state === 'aborted';
  const isAnswered = newest?.state !== 'running' && newest?.hasAnswer && !isItsEnd;
  return session.unclaimed ?? (isAnswered && message.author === 'model' ? undefined : newest);
}

/** A message that came by itself, with no word of what stands before it. */
export function fileMessage({ message, form, runId }: Fact & { kind: 'message' }, session: Session, filing: Filing): void {
  if (message.kind === 'prompt') {
    const turn = placePrompt(message, session, { isNewest: true }, filing);
    adoptStartedRun(turn, session, filing);
    if (!turn.run.id) session.unclaimed = turn;
    session.strays = [];
    return;
  }
  const known = session.turnOf(message.key);
  if (!known && form === 'full' && !filing.index.runs.has(message.runId ?? '')) return;
  const previous = known ?? (message.runId ? undefined : likelyTurn(message, runId, session, filing));
  const turn = placeAfter(previous, message, form, session, filing);
  joinLooseRuns([message], session, filing);
  if (!turn || turn.run.id || known || !filing.guessesRuns) return;
  session.unclaimed = turn;
  if (turn.prompt === undefined) session.strays.push(message);
}
