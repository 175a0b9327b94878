import { contextKind } from '../../events/context.ts';
import type { Logged, TraceEvent } from '../../events/event.ts';
import { Stream } from '../../events/stream.ts';
import { parseJson, stringOf } from '../../general/fields.ts';
import { groupBy } from '../../general/group-by.ts';
import { mapStrings, TooDeep } from '../../general/json.ts';
import { type Delta, deltaOf } from '../../openclaw/deltas.ts';
import { blankProse } from '../../redact/blank-prose.ts';
import { Scrubber } from '../../redact/mask.ts';
import type { Turn } from '../../turns/checks/turn.ts';
import type { TurnLog } from '../../turns/turn-log.ts';
import { CAPTURE_FORMAT, CAPTURE_VERSION, type Capture } from '../capture-format.ts';
import { selectEvents } from './select-events.ts';

type Clean = (text: string, key: string) => string;

/** A secret can straddle two deltas, so each stream is cleaned whole and then cut at the same places again. */
function cleanStreams(frames: { delta: Delta; carried: number; into: Delta }[], clean: Clean): void {
  for (const deltas of groupBy(frames, ({ delta }) => delta.stream).values()) {
    const stream = new Stream();
    for (const { delta, carried } of deltas) stream.add(delta.holder.text, carried, 0, 0);
    const lastOfVersion = new Map(stream.deltas.map(({ version }, index) => [version, index]));
    const cleaned = new Map([...lastOfVersion].map(([version, index]) => [version, clean(stream.textAt(index), 'text')]));
    for (const [index, { version, length }] of stream.deltas.entries()) {
      const { delta, into } = deltas[index] as (typeof deltas)[number];
      const tail = (size: number) => (cleaned.get(version) ?? '').slice(Math.max(0, length - size), length);
      const added = stringOf(delta.addition.holder[delta.addition.field]);
      into.holder.text = tail(delta.holder.text.length);
      if (added !== undefined) into.addition.holder[into.addition.field] = tail(added.length);
    }
  }
}

function cleanFrame(frame: unknown, clean: Clean): unknown {
  try {
    return mapStrings(frame ?? {}, clean);
  } catch (error) {
    if (error instanceof TooDeep) return {};
    throw error;
  }
}

/** A capture of some turns that is safe to share: no secret, and no frame of any other turn. */
export function exportCapture(events: readonly Logged[], log: TurnLog, turns: Turn[], { prose = true } = {}): Capture {
  const scrubber = new Scrubber();
  for (const event of events) if (event.kind === 'frame' && contextKind(event)) scrubber.learn(event.text);
  const scrub: Clean = (text) => scrubber.scrub(text);
  const clean: Clean = prose ? scrub : (text, key) => blankProse(scrubber.scrub(text), key);

  const streamed: Parameters<typeof cleanStreams>[0] = [];
  const cleaned = selectEvents(events, log, turns).map(({ key: _key, ...event }): [TraceEvent, unknown?] => {
    if (event.kind === 'view') return [{ ...(mapStrings(event, clean) as typeof event), prompt: clean(event.prompt, 'text') }];
    if (event.kind !== 'frame') return [mapStrings(event, scrub) as TraceEvent];
    const frame = parseJson(event.text);
    const safe = cleanFrame(frame, clean);
    const [delta, into] = [deltaOf(frame), deltaOf(safe)];
    if (delta && into) streamed.push({ delta, into, carried: event.carried ?? 0 });
    return [mapStrings({ ...event, text: '', reading: undefined }, scrub) as TraceEvent, safe];
  });
  cleanStreams(streamed, clean);
  return {
    format: CAPTURE_FORMAT,
    version: CAPTURE_VERSION,
    createdAt: new Date().toISOString(),
    prose,
    events: cleaned.map(([event, frame]) => (event.kind === 'frame' ? { ...event, text: JSON.stringify(frame) } : event)),
  };
}

/** One event a line, so that the file can be read and compared. */
export function captureText({ events, ...head }: Capture): string {
  return `${JSON.stringify(head).slice(0, -1)},"events":[\n${events.map((event) => JSON.stringify(event)).join(',\n')}\n]}\n`;
}
