import type { Finding } from './finding.ts';

export interface Step {
  /** A channel's trail ends in `sent`, in place of `loaded` and `shown`. */
  name: 'written' | 'parsed' | 'gateway' | 'loaded' | 'shown' | 'sent';
  status: 'ok' | 'failed' | 'waiting' | 'unknown';
  note: string;
  /** When a wait ends that has a time of its own. */
  until?: number;
}

/** A step, and what was found at it. */
export type Stage = Step & { findings?: Finding[] };

export const step = (name: Step['name'], status: Step['status'], note: string): Step => ({ name, status, note });

export const failedAt = (name: Step['name'], finding: Finding, ...others: Finding[]): Stage => ({
  ...step(name, 'failed', finding.message),
  findings: [finding, ...others],
});

export const statusOf = (trail: Step[], name: Step['name']): Step['status'] | undefined =>
  trail.find((found) => found.name === name)?.status;

export const reaches = (trail: Step[], status: Step['status']): boolean => trail.some((found) => found.status === status);

/** An item with further stages. A trail ends at the first step that failed or is still awaited. */
export function extended<T extends { trail: Step[]; findings: Finding[] }>(item: T, stages: Stage[]): T {
  const last = stages.findIndex(({ status }) => status === 'failed' || status === 'waiting');
  const reached = last < 0 ? stages : stages.slice(0, last + 1);
  return {
    ...item,
    trail: [...item.trail, ...reached.map(({ findings: _, ...reachedStep }) => reachedStep)],
    findings: [...item.findings, ...reached.flatMap(({ findings = [] }) => findings)],
  };
}
