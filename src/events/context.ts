import type { TraceEvent } from './event.ts';

/**
 * Some events describe the gateway rather than a turn, and are needed long after they happen. The newest of each
 * such kind outlives eviction. This names the kind.
 */
export function contextKind(event: TraceEvent): string | undefined {
  if (event.kind === 'page' || event.kind === 'socket' || event.kind === 'markup') return event.kind;
  if (event.kind === 'http') return event.config && 'config';
  if (event.kind !== 'frame' || event.asked) return undefined;
  if (event.type === 'res' && (event.name === 'connect' || event.name === 'plugin.surface.refresh')) return event.name;
  return event.type === 'req' && (event.name === 'chat.startup' || event.name === 'sessions.messages.subscribe')
    ? 'session'
    : undefined;
}
