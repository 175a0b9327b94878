import { contextKind } from '../../events/context.ts';
import type { FrameEvent, Logged } from '../../events/event.ts';
import { fieldsOf, parseJson } from '../../general/fields.ts';
import { decodeFrame, narrowHistory, shapeOf } from '../../openclaw/decode.ts';
import type { Fact } from '../../openclaw/facts.ts';
import { keep } from '../../openclaw/shape.ts';
import type { Turn } from '../../turns/checks/turn.ts';
import type { TurnLog } from '../../turns/turn-log.ts';

/** Cuts a frame down to the fields that are read, and a list of messages to those of these turns. */
function narrowed(
  event: Logged<FrameEvent>,
  isOwn: (fact: Fact) => boolean,
  ownsMessage: (sessionKey: string, key: string) => boolean,
) {
  const facts = decodeFrame(event);
  const shape = shapeOf(event);
  // A frame of any kind can be the one that shows a gap in the numbering.
  if (!shape || !facts.every(isOwn)) return { ...event, text: '{}' };
  const frame = fieldsOf(keep(shape, parseJson(event.text)));
  const history = facts.find((fact) => fact.kind === 'history');
  if (history) narrowHistory(frame, ({ key, kind }) => kind === 'boundary' || ownsMessage(history.sessionKey, key));
  return { ...event, text: JSON.stringify(frame) };
}

/** The events that the given turns rest on, and nothing of any other turn. */
export function selectEvents(events: readonly Logged[], log: TurnLog, turns: Turn[]): Logged[] {
  const ids = new Set(turns.map(({ id }) => id));
  const sessions = new Set(turns.map(({ sessionKey }) => sessionKey));
  const runs = new Set(turns.flatMap(({ id, runId }) => [id, runId]));
  const own = new Set(turns.flatMap((turn) => [...(log.record(turn.id)?.events ?? []), ...turn.evidenceEvents]));
  const ownsMessage = (sessionKey: string, key: string) => ids.has(log.turnOfMessage(sessionKey, key) ?? '');
  const isOwn = (fact: Fact) => {
    if (fact.kind === 'message') return ownsMessage(fact.sessionKey, fact.message.key);
    if (fact.kind === 'session-asked') return sessions.has(log.gateway.sessionKey(fact.sessionKey));
    return !('runId' in fact) || runs.has(fact.runId);
  };
  const selected: Logged[] = [];
  // Context is written only when something of these turns follows it, and then only the newest of each kind.
  const pending = new Map<string, Logged>();
  for (const event of events) {
    const kind = contextKind(event);
    if (!own.has(event.key)) {
      if (kind && (event.kind !== 'frame' || decodeFrame(event).every(isOwn))) pending.set(kind, event);
      continue;
    }
    selected.push(...pending.values(), event);
    pending.clear();
  }
  // Settings can arrive after the history that they apply to.
  if (!selected.some((event) => contextKind(event) === 'config')) selected.push(...[pending.get('config') ?? []].flat());

  return selected
    .sort((a, b) => a.key - b.key)
    .map((event) => (event.kind === 'frame' ? narrowed(event, isOwn, ownsMessage) : event));
}
