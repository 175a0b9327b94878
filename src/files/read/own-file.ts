import type { EventOf, TraceEvent } from '../../events/event.ts';
import { compact, fieldsOf } from '../../general/fields.ts';
import { messageShape } from '../../openclaw/message-shape.ts';
import { keep } from '../../openclaw/shape.ts';
import { Credentials } from '../../redact/credentials.ts';
import type { OwnLines } from './json-lines.ts';

/** What the gateway's own files do not say. */
export type Assumed = Pick<EventOf<'file'>, 'release' | 'surface' | 'channel' | 'markdownImages'>;

export const assumedOf = ({ release, surface, channel, markdownImages }: Assumed = {}): Assumed =>
  compact({ release, surface, channel, markdownImages });

/** A message's end lacks any <think> and <tool_call> markup, which its deltas keep. But a log can open in the middle of those. */
function holdsAllOf(streamed: string, ended: string): boolean {
  let at = -1;
  for (const character of ended.replace(/\s+/g, '')) {
    at = streamed.indexOf(character, at + 1);
    if (at < 0) return false;
  }
  return true;
}

type ModelText = EventOf<'model-text'>;

/** The gateway does not wait for its writes, so a delta's line can come after that of its message's end. */
const isLate = (delta: ModelText, end: ModelText | undefined): boolean =>
  end !== undefined && (delta.time < end.time || (delta.time === end.time && end.text.includes(delta.text)));

/** The events of a stored transcript or a raw-stream log. */
export function ownFileEvents({ form, entries, notes }: OwnLines, assumed: Assumed): TraceEvent[] {
  const credentials = new Credentials();
  const events: TraceEvent[] = [];
  /** The messages whose end has not come yet, by run. */
  const begun = new Map<string, ModelText>();
  const ended = new Map<string, ModelText>();
  let sessionKey: string = form;
  let time = entries.find((entry) => entry.time)?.time ?? 0;
  for (const entry of entries) {
    time = entry.time ?? time;
    if (entry.kind === 'session') sessionKey = entry.id;
    if (entry.kind === 'message')
      events.push({
        kind: 'message',
        time,
        sessionKey,
        message: fieldsOf(keep(messageShape, entry.message, credentials.rewrite)),
      });
    if (entry.kind !== 'model-text') continue;
    const { runId, text, sessionId = form } = entry;
    const event = { kind: 'model-text', time, runId, sessionKey: sessionId, text } as const;
    if (!entry.ends && isLate(event, ended.get(runId))) continue;
    if (!entry.ends) begun.set(runId, { ...event, text: (begun.get(runId)?.text ?? '') + text, unfinished: true });
    else {
      const streamed = begun.get(runId)?.text ?? '';
      begun.delete(runId);
      ended.set(runId, event);
      events.push(holdsAllOf(streamed, text) ? { ...event, text: streamed } : event);
    }
  }
  const said = [...events, ...begun.values()].flatMap((event) =>
    event.kind !== 'model-text' ? event : event.text ? credentials.hideInEvent(event) : [],
  );
  return [
    compact({
      kind: 'file',
      time: said[0]?.time ?? 0,
      form: form === 'trajectory' ? 'transcript' : form,
      prose: true,
      ...assumed,
      notes,
    }),
    ...said,
  ];
}
