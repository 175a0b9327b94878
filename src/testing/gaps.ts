import * as fc from 'fast-check';
import { contextKind } from '../events/context.ts';
import { replay } from '../turns/turn-log.ts';
import { loud } from './traffic.ts';

/** A recording without one stretch. A pause keeps the events that describe the gateway; a damaged file need not. */
function withGap(events, from, to, keepsContext) {
  const kept = events.slice(from, to).filter((event) => (keepsContext ? contextKind(event) : event.kind === 'file'));
  const gap = { kind: 'gap', time: events[to - 1].time, cause: 'paused', count: to - from };
  return [...events.slice(0, from), ...kept, gap, ...events.slice(to)];
}

/** What is wrongly said of a recording once a stretch is missing from it. Less evidence may only make answers unknown. */
function claimsAddedByGap(events, whole, from, to, keepsContext) {
  const gapped = replay(withGap(events, from, to, keepsContext)).turns();
  const textOf = ({ visibleText }) => visibleText.trim().split('\n')[0];
  const claims = gapped.flatMap((turn) => {
    const ofRun = whole.filter(({ id, runId }) => id === turn.id || (runId && runId === turn.runId));
    const same = ofRun.length ? ofRun : whole.filter((other) => textOf(other) === textOf(turn));
    const known = ['turn/frames-missing', ...same.flatMap(loud)];
    return turn.findings
      .filter(({ code, severity }) => severity !== 'info' && !known.includes(code))
      .map(({ code, message }) => `${code} on “${textOf(turn)}”: ${message}`);
  });
  const count = (turns, text) => turns.filter((turn) => textOf(turn) === text).length;
  const doubled = [...new Set(whole.map(textOf))].filter((text) => text && count(gapped, text) > count(whole, text));
  return [...claims, ...doubled.map((text) => `“${text}” is listed twice`)].map(
    (claim) => `without events ${from} to ${to}${keepsContext ? '' : ' or their context'}: ${claim}`,
  );
}

/** The same for many seeded stretches, short and long. */
export async function claimsAddedByGaps(events, seed, numRuns) {
  const stretches = fc.noBias(
    fc.tuple(fc.nat(events.length - 1), fc.oneof(fc.nat(3), fc.nat(40), fc.nat(events.length)), fc.boolean()),
  );
  const whole = replay(events).turns();
  return (await fc.sample(stretches, { seed, numRuns })).flatMap(([from, more, keepsContext]) =>
    claimsAddedByGap(events, whole, from, Math.min(events.length, from + 1 + more), keepsContext),
  );
}
