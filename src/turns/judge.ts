import { isNewerThanTested, releaseFor } from '../openclaw/releases.ts';
import type { Coverage, Gap } from './assemble/coverage.ts';
import type { Resource } from './assemble/evidence.ts';
import { type Evidence, keyOf } from './assemble/evidence.ts';
import type { ReadonlyGateway } from './assemble/gateway.ts';
import type { GatewayLog } from './assemble/gateway-log.ts';
import { awaitsRun } from './assemble/prompts.ts';
import type { ReadonlyRecord } from './assemble/record.ts';
import { callRemarks, listedCalls } from './calls/remarks.ts';
import { ending } from './ending.ts';
import { hiddenDirectives } from './hidden-directives.ts';
import { guarded, inventoryOf } from './inventory.ts';
import { verdictOf } from './outputs/text/copies.ts';
import { replyOf } from './parts.ts';
import { sendLogOf } from './readers/channel/send-log.ts';
import { channelRemarks, channelViews } from './readers/channel/summary.ts';
import { movedFields } from './readers/page/newer-release.ts';
import * as deadlines from './receipts/deadlines.ts';
import { holds, observed } from './receipts/finding.ts';
import type { ObservedTurn } from './receipts/observed-turn.ts';
import type { OutputKind, Remarks, Unknown } from './receipts/output.ts';
import { predictionsInTurn } from './receipts/predictions.ts';
import { rawTextOf } from './receipts/raw-text.ts';
import type { Stage } from './receipts/trail.ts';
import { reaches } from './receipts/trail.ts';
import { statusOf } from './status.ts';
import type { Turn } from './turn.ts';
import { viewsOf } from './views.ts';

export interface Knowledge {
  gateway: ReadonlyGateway;
  evidence: Pick<Evidence, 'about' | 'asked'>;
  coverage: Coverage;
  gatewayLog: GatewayLog;
  kinds: readonly OutputKind[];
}

/** `read` collects the resources whose evidence was looked at, and `gaps` those in which some could lie. */
function observe(
  record: ReadonlyRecord,
  known: Knowledge,
  now: number,
  read: Map<string, Resource>,
  gaps: Set<Gap>,
  later: Turn[],
): ObservedTurn {
  const { gateway, evidence, coverage } = known;
  const release = releaseFor(record.settings.version);
  const noted = <R extends Resource>(resource: R) => {
    read.set(keyOf(resource), resource);
    return resource;
  };
  return {
    record,
    release,
    gateway,
    now,
    followUps: later.map(({ runId, outputs, settled }) => ({ runId, outputs, isAwaited: !settled })),
    reader: record.channel ? 'channel' : release.wire.storesOutcomes ? 'page' : 'olderPage',
    isUntested: isNewerThanTested(record.settings.version),
    raw: rawTextOf(record, release, gateway),
    recent: now < deadlines.outcomesDueAt(record),
    mayStillLoad: now < deadlines.loadsDueAt(record),
    bubbles: record.view?.unreadable ? undefined : record.view?.bubbles,
    lacksPage: record.view ? undefined : coverage.lacksPage,
    evidence: (resource) => evidence.about(noted(resource), record),
    asked: (resource) => evidence.asked(noted(resource), record),
    log() {
      noted({ name: 'log' });
      return known.gatewayLog;
    },
    gapBehind(need) {
      const gap = 'embed' in need ? coverage.troubleOf(need.embed, need.after) : coverage.gapIn(record, need);
      if (gap) gaps.add(gap);
      return gap;
    },
  };
}

function textRemarks(turn: ObservedTurn): Remarks {
  const { raw, record } = turn;
  return {
    findings: [
      ...predictionsInTurn(replyOf(turn).general, record.settings),
      ...(raw.source === 'raw stream' ? hiddenDirectives(raw.text, raw.events) : []),
    ],
  };
}

/** What is said of every turn, whatever its outputs are. */
const REMARKS = {
  'The text': textRemarks,
  'The tool calls': callRemarks,
  'The channel': channelRemarks,
  'The end of the run': ending,
  'The release': movedFields,
};

/** The gateway closes the send of a prompt that it has queued, and answers later. */
const isUnanswered = (record: ReadonlyRecord) => record.expectsAnswer && awaitsRun(record) && !record.isCommand;
const lastReplyDueAt = (record: ReadonlyRecord) =>
  Math.max(deadlines.wholeReplyDueAt(record), deadlines.historyDueAt(record), deadlines.storageDueAt(record));

function nextDeadline({ record, now }: ObservedTurn, stages: Pick<Stage, 'until'>[]): number | undefined {
  const times = [
    lastReplyDueAt(record),
    deadlines.storageDueAt(record),
    deadlines.viewDueAt(record),
    ...stages.flatMap(({ until }) => until ?? []),
  ];
  if (stages.length || record.view || isUnanswered(record) || record.state === 'running')
    times.push(deadlines.outcomesDueAt(record), deadlines.loadsDueAt(record));
  const deadline = times.reduce((first, time) => (time > now ? Math.min(first, time) : first), Infinity);
  return deadline < Infinity ? deadline : undefined;
}

/** The ways in which more may have happened in a turn than was seen. */
function unseenEnds({ record, now, gateway, reader }: ObservedTurn, isAwaited: boolean, { lacksFrames }: Coverage): Unknown[] {
  const messages = [
    isAwaited && gateway.file && 'The recording ends before this turn’s outcomes were known.',
    record.state === 'running' && !deadlines.goesOn(record, now) && 'The end of the run was not seen.',
    isUnanswered(record) &&
      !isAwaited &&
      record.state === 'done' &&
      `No answer to this message was seen.${reader === 'channel' ? ' Its run may have failed, or ended with NO_REPLY.' : ''}`,
  ];
  if (lacksFrames && reader !== 'channel') return [{ code: 'unknown/no-page-state', message: lacksFrames }];
  return messages.flatMap((message) => (message ? { code: 'unknown/run-end', message } : []));
}

/** Evidence that is missing or cannot be read. */
function missingEvidence({ view, run }: ReadonlyRecord, [gap]: Set<Gap>, { markupKnown }: Coverage): Unknown[] {
  const missed = gap ? `${gap.what}.` : run.stream.missedOpening && 'The first deltas of this run were not seen.';
  const markup = view?.unreadable
    ? `The page’s markup of ${view.unreadable} could not be read.`
    : !markupKnown && !view && 'This Control UI’s markup is not recognised, so what the page drew is unknown.';
  return [
    ...(missed ? [{ code: 'turn/frames-missing' as const, message: missed }] : []),
    ...(markup ? [{ code: 'unknown/markup' as const, message: markup }] : []),
  ];
}

const withoutSpan = <Item extends object>(item: Item): Item => ({ ...item, span: undefined, fix: undefined });

/** Gives every output of a turn its receipt, as of a time. Also gives the resources whose evidence that rests on. */
export function judge(record: ReadonlyRecord, known: Knowledge, now: number): { turn: Turn; resources: Resource[] } {
  const { gateway, coverage } = known;
  const [read, gaps] = [new Map<string, Resource>(), new Set(coverage.gapsOf(record))];
  const followUps = record.followUps.map((followUp) => judge(followUp, known, now));
  const later = followUps.map(({ turn }) => turn);
  const seen = observe(record, known, now, read, gaps, later);
  const { raw, release } = seen;
  const { outputs, remarks } = inventoryOf(seen, known.kinds);
  remarks.push(...Object.entries(REMARKS).map(([what, remark]) => guarded(what, () => remark(seen, outputs))));
  const general = remarks
    .flatMap(({ findings = [] }) => findings)
    .filter((finding) => finding !== undefined)
    .filter((finding) => holds(finding, seen));
  // A span counts in the text of its own run.
  outputs.push(
    ...later
      .flatMap((each) => each.outputs)
      .map((output) => ({ ...withoutSpan(output), findings: output.findings.map(withoutSpan) })),
  );
  general.push(...later.flatMap((each) => each.general).map(withoutSpan));
  const verdict = verdictOf(seen);

  const missing = missingEvidence(record, gaps, coverage);
  const gapEvents = [...gaps].map(({ event }) => event);
  if (gaps.size)
    general.push(
      observed('turn/frames-missing', {
        what: missing[0]?.message ?? '',
        effect: 'Some problems may be missing from this list.',
        events: gapEvents,
      }),
    );
  const views = viewsOf(outputs, replyOf(seen).examples, general);
  const stages = outputs.flatMap((output) => output.stages);
  const goesOn = deadlines.goesOn(record, now);
  const isAwaited =
    goesOn ||
    now < lastReplyDueAt(record) ||
    (isUnanswered(record) && seen.recent) ||
    reaches(stages, 'waiting') ||
    later.some(({ settled }) => !settled);
  const all = [
    ...missing,
    ...outputs.flatMap(({ unknown }) => unknown ?? []),
    ...remarks.flatMap(({ unknowns = [] }) => unknowns),
    ...unseenEnds(seen, isAwaited, coverage),
    ...later.flatMap(({ unknowns }) => unknowns),
  ];
  const unknowns = [...new Map(all.map((unknown) => [unknown.message, unknown])).values()];
  const state = record.state === 'running' && !goesOn && record.run.modelDoneAt !== undefined ? 'done' : record.state;
  const tools = listedCalls(seen);
  const channel = channelViews(outputs, seen);
  const sendLog = read.has('log') && (record.channel || tools.length) ? sendLogOf(seen) : undefined;
  const logLines = [...views.findings.flatMap(({ logLine }) => logLine ?? []), ...(sendLog?.lines ?? [])];
  const resources = [...read.values(), ...followUps.flatMap((each) => each.resources)];
  const turn: Turn = {
    ...views,
    ...channel,
    outputs,
    tools,
    verdict,
    unknowns,
    id: record.id,
    sessionKey: record.sessionKey,
    runId: record.run.id,
    time: record.time,
    prompt: record.prompt ?? '',
    state,
    goesOn,
    status: statusOf({
      findings: views.findings,
      unknowns,
      isAwaited: isAwaited && !gateway.file,
      isPartial: missing.length > 0,
    }),
    settled: !isAwaited && state !== 'running',
    waitsUntil: gateway.file
      ? undefined
      : nextDeadline(seen, [...stages, ...later.map(({ waitsUntil }) => ({ until: waitsUntil }))]),
    raw: { text: raw.text, source: raw.source, note: raw.note },
    visibleText: raw.reading.text,
    rules: release.version,
    settings: record.settings,
    inquiries: [...stages, ...remarks].flatMap(({ inquiry }) => inquiry ?? []),
    questions: [...views.findings, ...tools, ...stages].flatMap(({ questions = [] }) => questions),
    logLines,
    evidenceEvents: [
      ...later.flatMap(({ evidenceEvents }) => evidenceEvents),
      ...[...read.values()]
        .flatMap((resource) => [...seen.evidence(resource), seen.asked(resource)])
        .flatMap((item) => (item && 'events' in item ? item.events : (item?.key ?? []))),
      ...[deadlines.viewCutShortBy(record) ?? [], gapEvents].flat(),
      ...[(read.has('log') && known.gatewayLog.readingAfter(record)) || [], logLines].flat().map(({ event }) => event),
      ...(sendLog?.events ?? []),
    ],
  };
  return { turn, resources };
}
