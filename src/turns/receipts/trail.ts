import type { Ask } from '../../events/ask.ts';
import type { UnknownCode } from '../../problems/catalogue.ts';
import type { Absence } from '../assemble/coverage.ts';
import type { Finding } from './finding.ts';

export interface Step {
  /** A channel's trail ends in `sent`, in place of `loaded` and `shown`. */
  name: 'written' | 'parsed' | 'gateway' | 'loaded' | 'shown' | 'sent';
  status: 'ok' | 'failed' | 'waiting' | 'unknown';
  note: string;
}

/** A stretch that must have been recorded, or an embed that must not have reported trouble during a pause. */
export type Need = Absence | { embed: string; after: number };

/** Questions for the gateway that are due from a time, and that a turn waits for. */
export interface Inquiry {
  at: number;
  asks: Ask[];
}

/** What a tracer observed at one step. */
export interface Stage extends Step {
  findings?: Finding[];
  /** The event that shows that the reader got it. */
  proof?: number;
  needs?: Need[];
  /** Why it is unknown, or will be if the wait ends. Default: the usual reason at this step. */
  reason?: UnknownCode;
  /** What the turn's headline says while this step is waiting. */
  awaits?: string;
  /** When a wait ends that has a deadline of its own. */
  until?: number;
  inquiry?: Inquiry;
  /** What the gateway could be asked once the turn has settled. */
  questions?: Ask[];
}

export const step = (name: Step['name'], status: Step['status'], note: string): Stage => ({ name, status, note });

export const seenAt = (name: 'shown' | 'sent', note: string, proof: number | undefined): Stage => ({
  name,
  status: 'ok',
  note,
  proof,
});

export const unknownAt = (name: Step['name'], reason: UnknownCode, note: string): Stage => ({
  name,
  status: 'unknown',
  note,
  reason,
});

export const failedAt = (name: Step['name'], finding: Finding, ...others: Finding[]): Stage => ({
  ...step(name, 'failed', finding.message),
  findings: [finding, ...others],
});

export const statusAt = (trail: Step[], name: Step['name']): Step['status'] | undefined =>
  trail.find((found) => found.name === name)?.status;

export const reaches = (trail: Step[], status: Step['status']): boolean => trail.some((found) => found.status === status);
