import { METHODS } from '../openclaw/methods.ts';
import type { Logged, TraceEvent } from './event.ts';

const LASTING = new Set<TraceEvent['kind']>(['file', 'page', 'socket', 'markup', 'screen', 'theme']);

/**
 * Some events describe the gateway rather than a turn, and are needed long after they happen. The newest of each
 * such kind outlives eviction. This names the kind.
 */
export function contextKind(event: TraceEvent): string | undefined {
  if (LASTING.has(event.kind)) return event.kind;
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
