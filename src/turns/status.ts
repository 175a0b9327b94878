import { isError, isWarningOrError } from '../problems/problem.ts';
import type { Finding } from './receipts/finding.ts';
import type { Unknown } from './receipts/output.ts';

export type Status = 'ok' | 'warning' | 'error' | 'unknown' | 'waiting';

interface Receipts {
  findings: Finding[];
  unknowns: Unknown[];
  isAwaited: boolean;
  /** Some evidence is missing or cannot be read, so a fault that was not found may be worse than any that was. */
  isPartial: boolean;
}

/** The worst receipt. This is the one rule behind the row, the JSON, the exit code and the matchers. */
export function statusOf({ findings, unknowns, isAwaited, isPartial }: Receipts): Status {
  if (findings.some(isError)) return 'error';
  // With evidence missing, “only a warning” would say that nothing worse happened.
  if (findings.some(isWarningOrError) && !isPartial) return 'warning';
  if (isAwaited) return 'waiting';
  return unknowns.length ? 'unknown' : 'ok';
}
