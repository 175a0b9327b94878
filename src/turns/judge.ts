import { releaseFor } from '../openclaw/releases.ts';
import { isError, isLoud } from '../problems/problem.ts';
import { type Evidence, keyOf, type Resource } from './assemble/evidence.ts';
import type { ReadonlyGateway } from './assemble/gateway.ts';
import { awaitsRun } from './assemble/prompts.ts';
import type { ReadonlyRecord } from './assemble/record.ts';
import type { Check, ObservedTurn } from './checks/check.ts';
import { inferred } from './checks/finding.ts';
import {
  goesOn,
  loadsDueAt,
  outcomesDueAt,
  storageDueAt,
  viewCutShortBy,
  viewDueAt,
  wholeReplyDueAt,
} from './checks/patience.ts';
import { rawTextOf } from './checks/raw-text.ts';
import type { Step } from './checks/trail.ts';
import { reaches, step } from './checks/trail.ts';
import { allFindings, type Results, type Turn } from './checks/turn.ts';

export interface Knowledge {
  gateway: ReadonlyGateway;
  evidence: Pick<Evidence, 'about' | 'asked' | 'lastGap'>;
  checks: readonly Check[];
}

function observe(
  record: ReadonlyRecord,
  { gateway, evidence }: Knowledge,
  needed: Map<string, Resource>,
  now: number,
): ObservedTurn {
  const release = releaseFor(record.settings.version);
  const declared = <R extends Resource>(resource: R) => {
    if (!needed.has(keyOf(resource))) throw new Error(`It reads a ${resource.name} that it does not name.`);
    return resource;
  };
  return {
    record,
    release,
    gateway,
    now,
    raw: rawTextOf(record, release),
    recent: now < outcomesDueAt(record),
    mayStillLoad: now < loadsDueAt(record),
    bubbles: gateway.markupKnown ? record.view?.bubbles : undefined,
    evidence: (resource) => evidence.about(declared(resource), record),
    asked: (resource) => evidence.asked(declared(resource)),
    hasGap: evidence.lastGap >= 0,
    mayHaveHealed: (event) => evidence.lastGap > Math.min(event, record.drawnFrom.event),
  };
}

/** A check that throws leaves what it would have judged unknown, and stops nothing. */
function runCheck(check: Check, turn: ObservedTurn, results: Results, needed: Map<string, Resource>): Results {
  try {
    for (const resource of check.needs?.(turn, results) ?? []) needed.set(keyOf(resource), resource);
    const { findings = [], general = results.general, ...lists } = check.run(turn, results);
    return { ...results, ...lists, general: [...general, ...findings.filter((finding) => finding !== undefined)] };
  } catch (error) {
    const unchecked = inferred('turn/unchecked', { what: `${check.name} could not be checked (${error}).`, events: [] });
    return { ...results, general: [...results.general, unchecked] };
  }
}

function statusOf(results: Results, unfinished: 'waiting' | 'unknown' | false): Turn['status'] {
  const findings = allFindings(results);
  if (findings.some(isError)) return 'error';
  if (findings.some(isLoud)) return 'warning';
  if (unfinished) return unfinished;
  const undecided = [...results.attachments, ...results.embeds].some(({ outcome }) => outcome === 'unknown');
  return undecided || findings.some(({ code }) => code === 'turn/unchecked') ? 'unknown' : 'ok';
}

/** The gateway closes the send of a prompt that it has queued, and answers later. */
const isUnanswered = (record: ReadonlyRecord) => record.sentHere && awaitsRun(record) && !record.isCommand;

function nextDeadline({ record, now }: ObservedTurn, { attachments, embeds, tags }: Results): number | undefined {
  const awaited = attachments.length + embeds.length + tags.length > 0 || record.view !== undefined || isUnanswered(record);
  const times = [storageDueAt(record), wholeReplyDueAt(record), viewDueAt(record)];
  if (awaited || record.state === 'running') times.push(outcomesDueAt(record), loadsDueAt(record));
  const deadline = Math.min(...times.filter((time) => time > now));
  return deadline < Infinity ? deadline : undefined;
}

/** Nothing more comes of a file, so what was awaited when it was made stays unknown. */
function withoutWaiting<Item extends { trail: Step[] }>(item: Item): Item {
  const ended = (found: Step) =>
    found.status === 'waiting' ? step(found.name, 'unknown', 'The recording ends before this was known.') : found;
  return { ...item, trail: item.trail.map(ended) };
}

/** Runs every check on one turn. Also gives the resources whose evidence it rests on. */
export function judge(record: ReadonlyRecord, known: Knowledge, clock: number): { turn: Turn; resources: Resource[] } {
  const { file } = known.gateway;
  const now = file?.until ?? clock;
  const needed = new Map<string, Resource>();
  const observed = observe(record, known, needed, now);
  let results: Results = { tools: [], attachments: [], embeds: [], tags: [], examples: [], general: [] };
  for (const check of known.checks) results = runCheck(check, observed, results, needed);

  if (file)
    results = { ...results, attachments: results.attachments.map(withoutWaiting), embeds: results.embeds.map(withoutWaiting) };
  const resources = [...needed.values()];
  const { raw, release } = observed;
  const runGoesOn = goesOn(record, now);
  const waiting =
    runGoesOn ||
    now < wholeReplyDueAt(record) ||
    (isUnanswered(record) && observed.recent) ||
    [...results.attachments, ...results.embeds].some(({ trail }) => reaches(trail, 'waiting'));
  const isUnfinished = waiting || record.state === 'running';
  const turn: Turn = {
    ...results,
    id: record.id,
    sessionKey: record.sessionKey,
    runId: record.runId,
    time: record.time,
    prompt: record.prompt ?? '',
    state: record.state,
    goesOn: runGoesOn,
    status: statusOf(results, waiting && !file ? 'waiting' : (isUnfinished || isUnanswered(record)) && 'unknown'),
    settled: !isUnfinished && now >= storageDueAt(record),
    waitsUntil: file ? undefined : nextDeadline(observed, results),
    raw: { text: raw.text, source: raw.source, note: raw.note },
    visibleText: raw.reading.text,
    rules: release.version,
    settings: record.settings,
    findings: allFindings(results),
    evidenceEvents: resources
      .flatMap((resource) => [...observed.evidence(resource), observed.asked(resource)])
      .flatMap((item) => (item && 'events' in item ? item.events : (item?.key ?? [])))
      .concat(viewCutShortBy(record) ?? []),
  };
  return { turn, resources };
}
