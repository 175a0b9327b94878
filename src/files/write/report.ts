import { describeEvent, isUnreadable } from '../../events/describe-event.ts';
import type { Logged, TraceEvent } from '../../events/event.ts';
import { groupBy } from '../../general/group-by.ts';
import type { Preview } from '../../normalizer/types.ts';
import type { ProblemCode, Severity } from '../../problems/catalogue.ts';
import type { Span } from '../../problems/problem.ts';
import { closed, openedLazily } from '../../redact/rewrite-events.ts';
import { withoutSecrets } from '../../redact/without-secrets.ts';
import type { Step } from '../../turns/checks/trail.ts';
import type { RawSource, Turn, WidgetConsole } from '../../turns/checks/turn.ts';
import { notesOn } from '../../turns/notes.ts';
import type { TurnLog } from '../../turns/turn-log.ts';
import { replay } from '../../turns/turn-log.ts';
import { eventsOf } from '../capture-format.ts';
import { exportCapture } from './export-capture.ts';

export interface ReportedProblem {
  code: ProblemCode;
  severity: Severity;
  /** Observed: the gateway or the browser said so. Inferred: it follows from the rules. */
  evidence: 'observed' | 'inferred';
  message: string;
  /** What to do about it. */
  advice: string;
  /** Its place in the turn's text. */
  span?: Span;
}

export interface ReportedTurn {
  sessionKey: string;
  runId?: string;
  time: string;
  state: 'running' | 'done' | 'aborted' | 'failed';
  /** The closest copy of what the model wrote. */
  text: string;
  textSource: RawSource;
  /** `spellings` are other ways in which the turn names the same file. */
  attachments: { source: string; spellings?: string[]; outcome: 'delivered' | 'rejected' | 'unknown'; trail: Step[] }[];
  embeds: { preview?: Preview; outcome: 'shown' | 'failed' | 'unknown'; trail: Step[]; console?: WidgetConsole }[];
  /** The calls that carry output, or try to. */
  tools: { name: string; args?: unknown; failed?: boolean }[];
  tags: { name: string; id?: string; accepted: boolean }[];
  problems: ReportedProblem[];
}

/** What `rich-output inspect --json` prints. */
export interface Report {
  version?: string;
  /** What limits the report: other rules than the gateway's own, and what the file lacks. */
  notes: string[];
  turns: ReportedTurn[];
}

const reported = (turn: Turn): ReportedTurn => ({
  sessionKey: turn.sessionKey,
  runId: turn.runId,
  time: new Date(turn.time).toISOString(),
  state: turn.state,
  text: turn.raw.text,
  textSource: turn.raw.source,
  attachments: turn.attachments.map(({ source, spellings, outcome, trail }) => ({
    source,
    spellings: spellings?.length ? spellings : undefined,
    outcome,
    trail,
  })),
  embeds: turn.embeds.map(({ preview, outcome, trail, console }) => ({ preview, outcome, trail, console })),
  tools: turn.tools.map(({ name, args, failed }) => ({ name, args, failed })),
  tags: turn.tags.map(({ name, id, accepted }) => ({ name, id, accepted })),
  problems: turn.findings.map(({ code, severity, basis, message, advice, span }) => ({
    code,
    severity,
    evidence: basis,
    message,
    advice,
    span,
  })),
});

/** Without undefined fields, so that the library gives exactly what the command prints. */
const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** What could not be read, so that nothing is dropped unsaid. */
function unreadNotes(events: TraceEvent[]): string[] {
  const unread = events.filter((event) => event.kind === 'gap' || isUnreadable(event)).map(describeEvent);
  return [...groupBy(unread, (what) => what)].map(([what, all]) => (all.length > 1 ? `${what} (${all.length} times)` : what));
}

/** The turns are judged after the secrets have gone, so no message can quote a piece of one. */
export function reportOf(events: readonly TraceEvent[], now?: number): Report {
  const safe = Array.from(withoutSecrets(events.map(openedLazily)), closed);
  const log = replay(safe);
  const { version } = log.gateway.settings;
  const notes = [...notesOn(log.gateway), ...unreadNotes(safe)];
  return plain({ version, notes, turns: log.turns(now).map(reported) });
}

/** One turn of a long log, at the cost of its own events. */
export function reportOfTurn(events: readonly Logged[], log: TurnLog, turn: Turn): ReportedTurn {
  const turns = replay(eventsOf(exportCapture(events, log, [turn]))).turns();
  const own = turns.find(({ id }) => id === turn.id) ?? turns.at(-1);
  if (!own) throw new Error('The turn’s own events do not make a turn. Please report this.');
  return plain(reported(own));
}
