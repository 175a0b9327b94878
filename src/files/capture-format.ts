import * as z from 'zod/mini';
import type { FrameEvent } from '../events/event.ts';
import { eventSchema, type TraceEvent } from '../events/event.ts';
import type { Fields } from '../general/fields.ts';
import { parseJson } from '../general/fields.ts';
import { isTooDeep } from '../general/json.ts';
import { FileError } from './read/file-error.ts';

export const CAPTURE_FORMAT = 'rich-output-capture';
export const CAPTURE_VERSION = 1;

export interface Capture {
  format: typeof CAPTURE_FORMAT;
  version: typeof CAPTURE_VERSION;
  createdAt: string;
  /** False when words outside directives were blanked. */
  prose: boolean;
  events: TraceEvent[];
}

export function readCapture({ version, events }: Fields): TraceEvent[] {
  if (typeof version === 'number' && version > CAPTURE_VERSION) {
    throw new FileError(
      `This capture has format version ${version}, and this release reads up to ${CAPTURE_VERSION}. Update Rich Output Inspector.`,
    );
  }
  if (version !== CAPTURE_VERSION || !Array.isArray(events))
    throw new FileError('This capture is damaged: it lacks its version or its events.');
  const parsed = z.array(eventSchema).safeParse(events);
  if (!parsed.success) {
    const [index, ...field] = parsed.error.issues[0]?.path ?? [];
    throw new FileError(
      `This capture is damaged: event ${Number(index) + 1} ${field.length ? `has a bad “${field.join('.')}”` : 'is not an object'}.`,
    );
  }
  return parsed.data.map((event) => (event.kind === 'frame' ? withinLimits(event) : event));
}

function withinLimits({ reading: _, ...frame }: FrameEvent): FrameEvent {
  // Findings are worked out afresh, so a reading is never taken from a file.
  return isTooDeep(parseJson(frame.text)) ? { ...frame, type: 'too-deep', text: '' } : frame;
}
