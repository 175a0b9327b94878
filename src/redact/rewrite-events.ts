import type { FrameEvent, TraceEvent } from '../events/event.ts';
import { Stream } from '../events/stream.ts';
import { compact, type Fields, fieldsOf, parseJson } from '../general/fields.ts';
import { groupBy } from '../general/group-by.ts';
import { shapeOf } from '../openclaw/decode.ts';
import { replyDeltaOf } from '../openclaw/deltas.ts';
import { keep, type Rewrite } from '../openclaw/shape.ts';
import { EVENT_SHAPES } from './event-shapes.ts';

/** An event with its frame parsed, so that it can be rewritten several times. */
export interface OpenEvent {
  event: TraceEvent;
  frame?: Fields;
}

export const opened = (event: TraceEvent): OpenEvent =>
  event.kind === 'frame' && event.text && shapeOf(event) ? { event, frame: fieldsOf(parseJson(event.text)) } : { event };

/** Parses its frame anew each time, so that a long log is never all parsed at once. */
export const openedLazily = (event: TraceEvent): OpenEvent => ({
  event,
  get frame() {
    return opened(event).frame;
  },
});

export function closed({ event, frame }: OpenEvent): TraceEvent {
  if (event.kind !== 'frame') return event;
  const text = frame ? JSON.stringify(frame) : '';
  // An unchanged text is not held twice.
  return text === event.text ? event : { ...event, text };
}

/** A secret or a directive can straddle two deltas, so a stream is rewritten whole and then cut at the same places. */
function rewriteStreams(events: OpenEvent[], rewrite: Rewrite): Map<OpenEvent, string> {
  const deltas = events.flatMap((open) => {
    const delta = open.event.kind === 'frame' && open.event.type === 'event' && replyDeltaOf(open.frame);
    return delta ? { open, runId: delta.runId, text: delta.holder.text } : [];
  });
  const pieces = new Map<OpenEvent, string>();
  for (const ofRun of groupBy(deltas, ({ runId }) => runId).values()) {
    const stream = new Stream();
    for (const { open, text } of ofRun) stream.add(text, (open.event as FrameEvent).carried ?? 0, 0, 0);
    const versions = stream.versions.map((text) => String(rewrite('message', text, [{ role: 'assistant' }])));
    for (const [index, { open, text }] of ofRun.entries()) {
      const { version = 0, length = 0 } = stream.deltas[index] ?? {};
      pieces.set(open, versions[version]?.slice(length - text.length, length) ?? '');
    }
  }
  return pieces;
}

function rewriteFrame({ event, frame }: OpenEvent, piece: string | undefined, rewrite: Rewrite): Fields | undefined {
  const shape = event.kind === 'frame' && frame && shapeOf(event);
  if (!shape) return undefined;
  const holder = replyDeltaOf(frame)?.holder;
  return fieldsOf(
    keep(shape, frame, (leaf, value, holders) =>
      leaf === 'message' && holders.at(-1) === holder ? piece : rewrite(leaf, value, holders),
    ),
  );
}

/** Passes every field that something reads through `rewrite`, and leaves out all others. A message has to keep its length. */
export function* rewriteEvents(events: OpenEvent[], rewrite: Rewrite): Generator<OpenEvent> {
  const pieces = rewriteStreams(events, rewrite);
  for (const open of events) {
    const fields = fieldsOf(keep(EVENT_SHAPES[open.event.kind], open.event, rewrite));
    const event = compact({ ...open.event, key: undefined, reading: undefined, ...fields }) as TraceEvent;
    yield { event, frame: rewriteFrame(open, pieces.get(open), rewrite) };
  }
}
