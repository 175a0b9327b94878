import { METHODS } from '../openclaw/methods.ts';
import type { Logged, TraceEvent } from './event.ts';

/**
 * Some events describe the gateway rather than a turn, and are needed long after they happen. The newest of each
 * such kind outlives eviction. This names the kind.
 */
export function contextKind(event: TraceEvent): string | undefined {
  if (event.kind === 'page' || event.kind === 'socket' || event.kind === 'markup' || event.kind === 'file') return event.kind;
  if (event.kind === 'http') return event.config && 'config';
  if (event.kind !== 'frame' || event.asked) return undefined;
  return METHODS.get(event.name)?.lasting?.includes(event.type) ? `${event.name} ${event.type}` : undefined;
}

/** The newest event of each kind that describes the gateway, oldest first. */
export function contextOf(events: readonly Logged[]): Logged[] {
  const newest = new Map(events.map((event) => [contextKind(event), event]));
  newest.delete(undefined);
  return [...newest.values()].sort((a, b) => a.key - b.key);
}
