import { releaseFor } from '../openclaw/releases.ts';
import type { Coverage } from './assemble/coverage.ts';
import { type Evidence, keyOf, type Resource } from './assemble/evidence.ts';
import type { ReadonlyGateway } from './assemble/gateway.ts';
import type { GatewayLog } from './assemble/gateway-log.ts';
import { awaitsRun } from './assemble/prompts.ts';
import type { ReadonlyRecord } from './assemble/record.ts';
import { withCertainty } from './certainty.ts';
import * as patience from './receipts/deadlines.ts';
import { inferred } from './receipts/finding.ts';
import type { Check, ObservedTurn, Reservation } from './receipts/observed-turn.ts';
import { rawTextOf } from './receipts/raw-text.ts';
import { reaches, type Step, step } from './receipts/trail.ts';
import { statusOf } from './status.ts';
import { allFindings, type Results, type Turn } from './turn.ts';

export interface Knowledge {
  gateway: ReadonlyGateway;
  evidence: Pick<Evidence, 'about' | 'asked'>;
  coverage: Coverage;
  gatewayLog: GatewayLog;
  checks: readonly Check[];
}

/** `read` collects the resources whose evidence the checks look at. */
function observe(record: ReadonlyRecord, known: Knowledge, read: Map<string, Resource>, now: number): ObservedTurn {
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
    raw: rawTextOf(record, release, gateway),
    recent: now < patience.outcomesDueAt(record),
    mayStillLoad: now < patience.loadsDueAt(record),
    bubbles: record.view?.unreadable ? undefined : record.view?.bubbles,
    endsAtGateway: coverage.lacksPage !== undefined,
    evidence: (resource) => evidence.about(noted(resource), record),
    asked: (resource) => evidence.asked(noted(resource), record),
    log() {
      noted({ name: 'log' });
      return known.gatewayLog;
    },
  };
}

/** A check that throws leaves what it would have judged unknown, and stops nothing. */
function runChecks(checks: readonly Check[], turn: ObservedTurn): { results: Results; reservations: Reservation[] } {
  let results: Results = { tools: [], attachments: [], embeds: [], tags: [], examples: [], general: [] };
  const all: Reservation[] = [];
  const reader = turn.record.channel ? 'channel' : 'page';
  for (const check of checks.filter(({ only = reader }) => only === reader)) {
    try {
      const { findings = [], reservations = [], general = results.general, ...lists } = check.run(turn, results);
      results = { ...results, ...lists, general: [...general, ...findings.filter((finding) => finding !== undefined)] };
      all.push(...reservations);
    } catch (error) {
      const unchecked = inferred('turn/unchecked', { what: `${check.name} could not be checked (${error}).`, events: [] });
      results = { ...results, general: [...results.general, unchecked] };
      all.push({ unseen: `${check.name} could not be checked.` });
    }
  }
  return { results, reservations: all };
}

/** The gateway closes the send of a prompt that it has queued, and answers later. */
const isUnanswered = (record: ReadonlyRecord) => record.sentHere && awaitsRun(record) && !record.isCommand;

const lastReplyDueAt = (record: ReadonlyRecord) =>
  Math.max(patience.wholeReplyDueAt(record), patience.historyDueAt(record), patience.storageDueAt(record));

function isAwaited({ record, now, recent }: ObservedTurn, { attachments, embeds, channel }: Results): boolean {
  if (patience.goesOn(record, now) || now < lastReplyDueAt(record) || (isUnanswered(record) && recent)) return true;
  return channel?.step.status === 'waiting' || [...attachments, ...embeds].some(({ trail }) => reaches(trail, 'waiting'));
}

function nextDeadline({ record, now }: ObservedTurn, { attachments, embeds, tags, channel }: Results): number | undefined {
  const awaited = attachments.length + embeds.length + tags.length > 0 || record.view !== undefined || isUnanswered(record);
  const times = [lastReplyDueAt(record), patience.storageDueAt(record), patience.viewDueAt(record)];
  if (awaited || record.state === 'running') times.push(patience.outcomesDueAt(record), patience.loadsDueAt(record));
  times.push(...embeds.flatMap(({ trail }) => trail.flatMap(({ until }) => until ?? [])), channel?.step.until ?? 0);
  const deadline = Math.min(...times.filter((time) => time > now));
  return deadline < Infinity ? deadline : undefined;
}

/** Nothing more comes of a file, so what was awaited when it was made stays unknown. */
function withoutWaiting(results: Results): Results {
  const ended = (found: Step) =>
    found.status === 'waiting' ? step(found.name, 'unknown', 'The recording ends before this was known.') : found;
  const item = <Item extends { trail: Step[] }>(found: Item) => ({ ...found, trail: found.trail.map(ended) });
  const channel = results.channel && { ...results.channel, step: ended(results.channel.step) };
  return { ...results, channel, attachments: results.attachments.map(item), embeds: results.embeds.map(item) };
}

/** Runs every check on one turn, as of a time. Also gives the resources whose evidence it rests on. */
export function judge(record: ReadonlyRecord, known: Knowledge, now: number): { turn: Turn; resources: Resource[] } {
  const { file } = known.gateway;
  const read = new Map<string, Resource>();
  const observed = observe(record, known, read, now);
  const found = runChecks(known.checks, observed);
  const awaited = isAwaited(observed, found.results);
  const endUnseen = record.state === 'running' && !patience.goesOn(record, now);
  const reservations = [
    ...found.reservations,
    ...(awaited && file ? [{ unseen: 'The recording ends before this turn had settled.' }] : []),
    ...(endUnseen ? [{ unseen: 'The end of the run was not seen.' }] : []),
    ...(isUnanswered(record) && !awaited && record.state === 'done' ? [{ unseen: 'No answer to this message was seen.' }] : []),
  ];
  const certain = withCertainty(file ? withoutWaiting(found.results) : found.results, reservations, record, known.coverage);
  const { results, gaps, doubts } = certain;
  const state = endUnseen && record.run.modelDoneAt !== undefined ? 'done' : record.state;
  const resources = [...read.values()];
  const { raw, release } = observed;
  const turn: Turn = {
    ...results,
    id: record.id,
    sessionKey: record.sessionKey,
    runId: record.run.id,
    time: record.time,
    prompt: record.prompt ?? '',
    state,
    goesOn: patience.goesOn(record, now),
    status: statusOf(certain, awaited && !file),
    doubts: awaited && !file ? [] : doubts,
    settled: !awaited && state !== 'running',
    waitsUntil: file ? undefined : nextDeadline(observed, found.results),
    raw: { text: raw.text, source: raw.source, note: raw.note },
    visibleText: raw.reading.text,
    rules: release.version,
    settings: record.settings,
    findings: allFindings(results),
    evidenceEvents: resources
      .flatMap((resource) => [...observed.evidence(resource), observed.asked(resource)])
      .flatMap((item) => (item && 'events' in item ? item.events : (item?.key ?? [])))
      .concat(
        patience.viewCutShortBy(record) ?? [],
        gaps.map(({ event }) => event),
        (read.has('log') && known.gatewayLog.readingAfter(record)?.event) || [],
        results.channel?.events ?? [],
        allFindings(results).flatMap(({ logLine }) => logLine?.event ?? []),
      ),
  };
  return { turn, resources };
}
