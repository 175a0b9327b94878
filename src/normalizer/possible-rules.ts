import type { Problem } from '../problems/problem.ts';
import { isWarningOrError, problem } from '../problems/problem.ts';
import type { Normalized } from './types.ts';

const keyOf = ({ code, span }: Problem) => `${code} ${span?.start}`;
const outcomeOf = ({ attachments, problems }: Normalized) =>
  JSON.stringify([attachments, problems.filter(isWarningOrError).map(keyOf)]);

/**
 * The reading for a release that may have either of two sets of rules. Where they disagree it is the newer, which accepts
 * more, so that the gateway's own outcome decides. A problem under only one of them becomes a note.
 */
export function eitherReading(older: Normalized, newer: Normalized, release: string): Normalized {
  if (outcomeOf(older) === outcomeOf(newer)) return older;
  const [inOlder, inNewer] = [older, newer].map(({ problems }) => new Set(problems.map(keyOf)));
  const isShared = (found: Problem) => inOlder?.has(keyOf(found)) && inNewer?.has(keyOf(found));
  const disputed = [...older.problems, ...newer.problems].filter((found) => isWarningOrError(found) && !isShared(found));
  const what = `OpenClaw ${older.rules} and ${newer.rules} read this differently, and it is not known which rule ${release} has.`;
  const notes = disputed.map(({ code, span }) => ({
    ...problem('reply/rules-unknown', what, `One of them gives ${code}.`),
    ...(span && { span }),
  }));
  const problems = [...newer.problems.filter((found) => !disputed.includes(found)), ...notes];
  return { ...newer, problems: notes.length ? problems : [...problems, problem('reply/rules-unknown', what, '')] };
}
