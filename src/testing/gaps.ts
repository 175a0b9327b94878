import * as fc from 'fast-check';
import { contextKind } from '../events/context.ts';
import { replay } from '../turns/turn-log.ts';

/** A recording without one stretch. A pause keeps the events that describe the gateway; a damaged file need not. */
function withGap(events, from, to, keepsContext) {
  const missed = events.slice(from, to);
  const kept = missed.filter((event) => (keepsContext ? contextKind(event) : event.kind === 'file'));
  const times = missed.map(({ time }) => time);
  const gap = { kind: 'gap', since: Math.min(...times), time: Math.max(...times), cause: 'paused', count: to - from };
  return [...events.slice(0, from), ...kept, gap, ...events.slice(to)];
}

const textOf = ({ visibleText }) => visibleText.trim().split('\n')[0];
const itemsOf = ({ attachments, embeds }) => [
  ...attachments.map(({ source, outcome }) => [source.split('/').at(-1), outcome]),
  ...embeds.map(({ preview, outcome }) => [preview?.viewId ?? preview?.url ?? preview?.title, outcome]),
];
export const gistOf = (turn) => ({ status: turn.status, items: itemsOf(turn), codes: turn.findings.map(({ code }) => code) });

/** The turns of a whole recording that one of a damaged copy stands for. A run's turns can be one without their prompts. */
function counterparts(turn, whole) {
  const ofRun = whole.filter(({ id, runId }) => id === turn.id || (runId && runId === turn.runId));
  return ofRun.length ? ofRun : whole.filter((other) => textOf(other) === textOf(turn));
}

/** How some turns say more than they did, or something else. Less evidence may only make an answer unknown. */
export function claimsAdded(turns, truths) {
  return turns.flatMap((turn) => {
    const same = truths.flatMap((truth) => counterparts(turn, truth));
    const known = same.flatMap(itemsOf).map(String);
    const names = same.flatMap(itemsOf).map(([name]) => name);
    const items = itemsOf(turn).filter(
      ([name, outcome]) => outcome !== 'unknown' && names.includes(name) && !known.includes(`${name},${outcome}`),
    );
    const isKept = turn.status === 'unknown' || same.some(({ status }) => status === turn.status);
    const codes = turn.findings.map(({ code }) => code);
    return [
      ...(isKept ? [] : [`“${textOf(turn)}” is ${turn.status} (${codes}), and was ${same.map(({ status }) => status)}`]),
      ...items.map(([name, outcome]) => `${name} of “${textOf(turn)}” is ${outcome}`),
    ];
  });
}

function claimsAddedByGap(events, whole, from, to, keepsContext) {
  const gapped = replay(withGap(events, from, to, keepsContext));
  const since = Math.min(...events.slice(from, to).map(({ time }) => time));
  // What had settled stays as it was seen, although the gap may hide a later change.
  const before = replay(events.slice(0, from).map((event) => (event.kind === 'file' ? { ...event, until: since } : event)));
  const settledIds = before.turns(since).flatMap(({ id, settled }) => (settled ? id : []));
  const settled = replay(events.slice(0, from))
    .turns()
    .filter(({ id }) => settledIds.includes(id));
  const turns = gapped.turns();
  const count = (list, text) => list.filter((turn) => textOf(turn) === text).length;
  const doubled = [...new Set(whole.judged.map(textOf))].filter((text) => text && count(turns, text) > count(whole.judged, text));

  const eventsOf = (turn) => [...whole.record(turn.id).events, ...turn.evidenceEvents];
  const liesOutside = (turn) => {
    const { firstEvent, sentHere, sharesRun } = whole.record(turn.id);
    if (sharesRun || !keepsContext) return false;
    const endedBefore =
      settledIds.includes(turn.id) && eventsOf(turn).every((key) => key < from && events[key].time < since - 3000);
    return endedBefore || (sentHere && firstEvent >= to && eventsOf(turn).every((key) => key >= to));
  };
  const changed = whole.judged.filter(liesOutside).flatMap((turn) => {
    const [was, is] = [turn, turns.find(({ id }) => id === turn.id)].map((each) => JSON.stringify(each && gistOf(each)));
    return was === is ? [] : `“${textOf(turn)}” lies outside the gap, and went from ${was} to ${is}`;
  });
  return [...claimsAdded(turns, [whole.judged, settled]), ...changed, ...doubled.map((text) => `“${text}” is listed twice`)].map(
    (claim) => `without events ${from} to ${to}${keepsContext ? '' : ' or their context'}: ${claim}`,
  );
}

/** What is wrongly said of a recording once a stretch is missing from it, for many seeded stretches, short and long. */
export async function claimsAddedByGaps(events, seed, numRuns) {
  const stretches = fc.noBias(
    fc.tuple(fc.nat(events.length - 1), fc.oneof(fc.nat(3), fc.nat(40), fc.nat(events.length)), fc.boolean()),
  );
  const whole = replay(events);
  whole.turns();
  return (await fc.sample(stretches, { seed, numRuns })).flatMap(([from, more, keepsContext]) =>
    claimsAddedByGap(events, whole, from, Math.min(events.length, from + 1 + more), keepsContext),
  );
}
