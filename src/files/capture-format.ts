import * as z from 'zod/mini';
import { type EventOf, eventSchema, type FrameEvent, fileEvent, type TraceEvent } from '../events/event.ts';
import { compact, type Fields, parseJson } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
import { AddedDeltas } from '../openclaw/deltas.ts';
import { fromVersion1 } from './read/capture-v1.ts';
import { FileError } from './read/file-error.ts';
import { type Assumed, assumedOf } from './read/own-file.ts';

export const CAPTURE_FORMAT = 'rich-output-capture';
export const CAPTURE_VERSION = 3;

export interface Capture extends Assumed {
  format: typeof CAPTURE_FORMAT;
  version: typeof CAPTURE_VERSION;
  createdAt: string;
  /** False when words outside directives were blanked. */
  prose: boolean;
  source: EventOf<'file'>['form'];
  until?: number;
  altered?: string[];
  events: TraceEvent[];
}

/** A capture's events, after one that says what its head does. */
export function eventsOf({ source, events, ...head }: Omit<Capture, 'format' | 'version' | 'createdAt'>): TraceEvent[] {
  const { prose, until, altered } = head;
  return [{ kind: 'file', time: events[0]?.time ?? 0, form: source, prose, until, altered, ...assumedOf(head) }, ...events];
}

function parseEvents(events: unknown[]): TraceEvent[] {
  const parsed = z.array(eventSchema).safeParse(events);
  const deltas = new AddedDeltas();
  if (parsed.success) return parsed.data.map((event) => (event.kind === 'frame' ? checkedFrame(event, deltas) : event));
  const [index, ...field] = parsed.error.issues[0]?.path ?? [];
  throw new FileError(
    `This capture is damaged: event ${Number(index) + 1} ${field.length ? `has a bad “${field.join('.')}”` : 'is not an object'}.`,
  );
}

export function readCapture({ version, events, prose, source = 'page', ...fields }: Fields): TraceEvent[] {
  if (typeof version === 'number' && version > CAPTURE_VERSION) {
    throw new FileError(
      `This capture has format version ${version}, and this release reads up to ${CAPTURE_VERSION}. Update Rich Output Inspector.`,
    );
  }
  const head = fileEvent.safeParse({ ...fields, kind: 'file', time: 0, form: source, prose: prose !== false }).data;
  if (![1, 2, CAPTURE_VERSION].includes(version as number) || !Array.isArray(events) || !head)
    throw new FileError('This capture is damaged: it lacks its version or its events.');
  const read = version === 1 ? fromVersion1(events, parseEvents) : { source: head.form, events: parseEvents(events) };
  return eventsOf({ ...head, ...read });
}

/** Findings are worked out afresh, so a reading is never taken from a file. */
function checkedFrame({ reading: _, ...frame }: FrameEvent, deltas: AddedDeltas): FrameEvent {
  const json = parseJson(frame.text);
  if (isTooDeep(json)) return { ...frame, type: 'too-deep', text: '' };
  const carried = deltas.convert(json, frame.carried ?? 0) || undefined;
  return frame.text.includes('"deltaText"') ? compact({ ...frame, text: JSON.stringify(json), carried }) : frame;
}
