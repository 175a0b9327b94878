import { contextKind } from '../../events/context.ts';
import type { FrameEvent, Logged } from '../../events/event.ts';
import { fieldsOf, listOf, parseJson, stringOf } from '../../general/fields.ts';
import { HISTORY_METHODS, historyMessage, payloads } from '../../openclaw/gateway-frames.ts';
import { messageKey } from '../../turns/assemble/rows.ts';
import type { Turn } from '../../turns/checks/model.ts';
import type { TurnLog } from '../../turns/turn-log.ts';

/** Cuts a frame that also speaks of other turns, sessions or the host down to what these turns need. */
function narrowed(event: Logged<FrameEvent>, isOwn: (sessionKey: string, messageKey: string) => boolean): Logged<FrameEvent> {
  const frame = fieldsOf(parseJson(event.text));
  const replace = (change: object) => ({ ...event, text: JSON.stringify({ ...frame, ...change }) });
  const payload = fieldsOf(frame.payload);
  if (event.type === 'req') {
    const { sessionKey, key } = fieldsOf(frame.params);
    return replace({ params: event.name === 'chat.send' ? payloads.send.safeParse(frame.params).data : { sessionKey, key } });
  }
  if (event.name === 'connect')
    return replace({ payload: { type: payload.type, protocol: payload.protocol, ...payloads.hello.safeParse(payload).data } });
  if (event.type === 'event')
    return replace({ payload: Object.fromEntries(Object.entries(payload).filter(([field]) => EVENT_FIELDS.has(field))) });
  if (!HISTORY_METHODS.includes(event.name)) return event;
  const sessionKey = stringOf(payload.sessionKey) ?? event.request?.sessionKey ?? '';
  const messages = listOf(payload.messages).flatMap((entry) => {
    const message = historyMessage(entry);
    return message && isOwn(sessionKey, messageKey(message))
      ? [fieldsOf(entry).role ? entry : { message: fieldsOf(entry).message }]
      : [];
  });
  return replace({ payload: { sessionKey, kind: payload.kind, messages } });
}

const EVENT_FIELDS = new Set([
  'runId',
  'sessionKey',
  'seq',
  'state',
  'phase',
  'stream',
  'data',
  'message',
  'messageId',
  'deltaText',
  'replace',
  'stopReason',
  'errorMessage',
  'errorDetail',
]);
const TURN_FRAMES = /^(?:chat|agent|session\.(?:message|tool)|chat\.(?:send|history|startup|message\.get)|sessions\.get)$/;

/** The events that the given turns rest on, and nothing of any other turn. */
export function selectEvents(events: readonly Logged[], log: TurnLog, turns: Turn[]): Logged[] {
  const ids = new Set(turns.map(({ id }) => id));
  const sessions = new Set(turns.map(({ sessionKey }) => sessionKey));
  const own = new Set(turns.flatMap((turn) => [...(log.record(turn.id)?.events ?? []), ...turn.evidence]));
  const isOwn = (sessionKey: string, key: string) => ids.has(log.turnOfMessage(sessionKey, key) ?? '');
  const selected: Logged[] = [];
  // Context is written only when something of these turns follows it, and then only the newest of each kind.
  const pending = new Map<string, Logged>();
  for (const event of events) {
    const kind = contextKind(event);
    if (!own.has(event.key)) {
      const session =
        kind === 'session' && event.kind === 'frame' ? /"(?:sessionKey|key)":"([^"]*)"/.exec(event.text)?.[1] : undefined;
      if (kind && (session === undefined || sessions.has(log.gateway.sessionKey(session)))) pending.set(kind, event);
      continue;
    }
    selected.push(...pending.values(), event);
    pending.clear();
  }
  // Settings can arrive after the history that they apply to.
  if (!selected.some((event) => contextKind(event) === 'config')) selected.push(...[pending.get('config') ?? []].flat());

  return selected
    .sort((a, b) => a.key - b.key)
    .map((event) => {
      if (event.kind !== 'frame') return event;
      // A frame of any kind can be the one that shows a gap in the numbering.
      const run =
        event.type === 'event' && event.skipped
          ? log.turnOfRun(stringOf(fieldsOf(fieldsOf(parseJson(event.text)).payload).runId) ?? '')
          : undefined;
      if (event.type === 'event' && event.skipped && !(TURN_FRAMES.test(event.name) && ids.has(run ?? '')))
        return { ...event, text: '{}' };
      return narrowed(event, isOwn);
    });
}
