import { isError, isLoud } from '../problems/problem.ts';
import type { Certain } from './certainty.ts';
import { allFindings, type Status } from './turn.ts';

/** The one rule behind the row, the JSON, the exit code and the matchers. `ok` is a claim, so any doubt prevents it. */
export function statusOf({ results, isPartial, doubts }: Certain, isAwaited: boolean): Status {
  const findings = allFindings(results);
  if (findings.some(isError)) return 'error';
  // With evidence missing, “only a warning” would say that nothing worse happened.
  if (findings.some(isLoud) && !isPartial) return 'warning';
  if (isAwaited) return 'waiting';
  const hasUnknownOutcome = [...results.attachments, ...results.embeds].some(({ outcome }) => outcome === 'unknown');
  return isPartial || doubts.length > 0 || hasUnknownOutcome ? 'unknown' : 'ok';
}
