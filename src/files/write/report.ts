import { describeEvent, isUnreadable } from '../../events/describe-event.ts';
import type { Logged, TraceEvent } from '../../events/event.ts';
import { groupBy } from '../../general/group-by.ts';
import type { Preview, Send } from '../../normalizer/types.ts';
import { type ReportedResult, reportedResult } from '../../openclaw/tools.ts';
import type { ProblemCode, Severity } from '../../problems/catalogue.ts';
import { catalogue } from '../../problems/catalogue.ts';
import type { Span } from '../../problems/problem.ts';
import { isWarningOrError } from '../../problems/problem.ts';
import { closed, openedLazily } from '../../redact/rewrite-events.ts';
import { Scrubber } from '../../redact/scrubber.ts';
import { learnFrom, withoutSecrets } from '../../redact/without-secrets.ts';
import { notesOn } from '../../turns/notes.ts';
import type { AppCall, AppMessage, EmbedDetails, WidgetConsole } from '../../turns/outputs/embed/embed.ts';
import type { ChannelFate } from '../../turns/readers/channel/summary.ts';
import type { Step } from '../../turns/receipts/trail.ts';
import type { RawSource, Turn } from '../../turns/turn.ts';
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
  /** From `run` and `dev`: the user's own file, in which `line` then counts. */
  file?: string;
  /** For a widget: the line of its author's own code. */
  line?: number;
  /** Its place in the turn's text. */
  span?: Span;
}

export interface ReportedTurn {
  sessionKey: string;
  runId?: string;
  time: string;
  state: 'running' | 'done' | 'aborted' | 'failed';
  /** As the panel's row shows it. Only `ok` says that everything worked. */
  status: 'ok' | 'warning' | 'error' | 'unknown';
  /** Everything that was meant for the reader. Only `delivered` says that the reader was seen to get it. */
  outputs: { kind: string; name: string; outcome: 'delivered' | 'failed' | 'unknown'; facts?: string[] }[];
  /** Why an output, or the turn as a whole, has no receipt, and what would settle it. */
  unknowns?: { code: ProblemCode; message: string; advice: string }[];
  /** The messages of `unknowns`. */
  doubts?: string[];
  /** The user's words. */
  prompt: string;
  /** For a turn that did not come from the page. */
  channel?: Pick<ChannelFate, 'name' | 'outcome'>;
  /** The messages that its reader should get, for a channel whose own rules are known. */
  sends?: Send[];
  /** The closest copy of what the model wrote. */
  text: string;
  textSource: RawSource;
  /** `spellings` are other ways in which the turn names the same file. */
  attachments: { source: string; spellings?: string[]; outcome: 'delivered' | 'rejected' | 'unknown'; trail: Step[] }[];
  embeds: {
    preview?: Preview;
    outcome: 'shown' | 'failed' | 'unknown';
    /** It was shown, and then failed, as when its script throws. */
    broken?: true;
    trail: Step[];
    console?: WidgetConsole;
    /** What the reader can see of it in the page. */
    look?: EmbedDetails['look'];
    /** An MCP App's requests and notifications, in both directions. */
    traffic?: AppMessage[];
    /** An MCP App's own tool calls. */
    calls?: AppCall[];
  }[];
  /** Every call. `note` says what to check if it was meant to show something. */
  tools: { name: string; args?: unknown; result?: ReportedResult; failed?: boolean; note?: string }[];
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
  status: turn.status === 'waiting' ? 'unknown' : turn.status,
  // A directive that fails with only a note was never meant as one.
  outputs: turn.outputs
    .filter(({ outcome, findings }) => outcome !== 'failed' || !findings.length || findings.some(isWarningOrError))
    .map(({ kind, name, outcome, facts }) => ({ kind, name, outcome: outcome === 'waiting' ? 'unknown' : outcome, facts })),
  ...(turn.unknowns.length && {
    unknowns: turn.unknowns.map(({ code, message }) => ({ code, message, advice: catalogue[code].advice })),
    doubts: turn.unknowns.map(({ message }) => message),
  }),
  prompt: turn.prompt,
  channel: turn.channel && { name: turn.channel.name, outcome: turn.channel.outcome },
  sends: turn.prediction?.sends,
  text: turn.raw.text,
  textSource: turn.raw.source,
  attachments: turn.attachments.map(({ source, spellings, outcome, trail }) => ({
    source,
    spellings: spellings?.length ? spellings : undefined,
    outcome,
    trail,
  })),
  embeds: turn.embeds.map(({ preview, outcome, broken, trail, console, calls, look, traffic }) => ({
    preview,
    outcome,
    broken: broken || undefined,
    trail,
    look,
    traffic,
    console,
    calls,
  })),
  tools: turn.tools.map(({ name, args, result, failed, note }) => ({
    name,
    args,
    result: result && reportedResult(result),
    failed,
    note,
  })),
  tags: turn.tags.map(({ directive: { name, id, accepted } }) => ({ name, id, accepted })),
  problems: turn.findings.map(({ code, severity, basis, message, advice, span, line }) => ({
    line,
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

const SECRETS_CROSSED_OUT = 'Some texts or documents were altered: what looked like a secret is replaced by x’s.';

/** What could not be read, so that nothing is dropped unsaid. */
function unreadNotes(events: TraceEvent[]): string[] {
  const unread = events.filter((event) => event.kind === 'gap' || isUnreadable(event)).map(describeEvent);
  return [...groupBy(unread, (what) => what)].map(([what, all]) => (all.length > 1 ? `${what} (${all.length} times)` : what));
}

function scrubbed(events: readonly TraceEvent[], altered: Set<string>): TraceEvent[] {
  const opened = events.map(openedLazily);
  return Array.from(withoutSecrets(opened, learnFrom(opened, new Scrubber()), altered), closed);
}

/**
 * Reads the events once, and does not hold on to them. Each call of the result judges the turns anew.
 * They are judged after the secrets have gone, so no message can quote a piece of one.
 */
export function reporterOf(events: readonly TraceEvent[]): (now?: number) => Report {
  const altered = new Set<string>();
  const safe = scrubbed(events, altered);
  const log = replay(safe);
  const { version } = log.gateway.settings;
  const notes = [
    ...notesOn(log),
    ...unreadNotes(safe),
    ...(altered.size || log.gateway.file?.altered ? [SECRETS_CROSSED_OUT] : []),
  ];
  return (now) => {
    log.judgeAgain(() => true);
    return { ...plain({ version, notes }), turns: log.turns(now).map((turn) => plain(reported(turn))) };
  };
}

export const reportOf = (events: readonly TraceEvent[], now?: number): Report => reporterOf(events)(now);

/** One turn of a long log, at the cost of its own events. */
export function reportOfTurn(events: readonly Logged[], log: TurnLog, turn: Turn): ReportedTurn {
  // Only the turn that made a widget shows that history has put it in this one by mistake.
  const hasStrays = Boolean(log.record(turn.id)?.strayWidgets.length);
  const needed = hasStrays ? log.judged.filter(({ sessionKey }) => sessionKey === turn.sessionKey) : [turn];
  const turns = replay(eventsOf(exportCapture(events, log, needed, { everyTool: true }))).turns();
  const own = turns.find(({ id }) => id === turn.id) ?? turns.at(-1);
  if (!own) throw new Error('The turn could not be rebuilt from its events. Please report this.');
  return plain(reported(own));
}
