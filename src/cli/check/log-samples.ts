import type { OwnLines } from '../../files/read/json-lines.ts';
import { ownFileEvents } from '../../files/read/own-file.ts';
import { fieldsOf } from '../../general/fields.ts';
import { placesIn } from '../../normalizer/input-places.ts';
import { textOf } from '../../normalizer/input-text.ts';
import { isToolMessage } from '../../normalizer/message-blocks.ts';
import type { Input } from '../../normalizer/types.ts';
import { messageShape } from '../../openclaw/message-shape.ts';
import { decodeMessage, isByAssistant } from '../../openclaw/messages.ts';
import { keep } from '../../openclaw/shape.ts';
import { opened } from '../../redact/rewrite-events.ts';
import { Scrubber } from '../../redact/scrubber.ts';
import { learnFrom } from '../../redact/without-secrets.ts';
import { type Sample, shiftedBy } from './sample.ts';

function inputOf(entry: OwnLines['entries'][number]): Input | undefined {
  if (entry.kind === 'model-text') return (entry.ends && entry.text) || undefined;
  if (entry.kind === 'message' && entry.path.includes('assistantTexts')) return String(entry.message.content);
  const isChecked = entry.kind === 'message' && (isByAssistant(entry.message) || entry.message.role === 'toolResult');
  return isChecked ? entry.message : undefined;
}

const isPlainAnswer = (input: Input) => fieldsOf(input).role === 'assistant' && !isToolMessage(fieldsOf(input));

/** The replies and tool results of a transcript or a raw-stream log. */
export function logSamples(text: string, { entries }: OwnLines, isToChannel: boolean): Sample[] {
  let channel: string | undefined;
  return entries.flatMap((entry) => {
    if (entry.kind === 'message' && entry.message.role === 'user')
      channel = decodeMessage(keep(messageShape, entry.message) ?? {}).channel?.name;
    const written = inputOf(entry);
    // A message would be read as the page reads it.
    const input = written && (channel || isToChannel) && isPlainAnswer(written) ? textOf(written) : written;
    if (input === undefined || (entry.kind !== 'message' && entry.kind !== 'model-text')) return [];
    const { line } = entry;
    const places = () =>
      shiftedBy(line.start, placesIn(text.slice(line.start, line.end), { input: written ?? input, path: entry.path }));
    // A log is a record, so there is nothing in it to fix.
    return { input, channel, places, home: line, review: ({ fix: _, ...found }) => found };
  });
}

/** A log holds conversations, which nobody wrote in order to have them checked. What is quoted of it loses its secrets. */
export function hiderOf(text: string, lines: OwnLines): (quoted: string) => string {
  const scrubber = learnFrom(ownFileEvents(lines, {}).map(opened), new Scrubber());
  scrubber.learnTexts(text.split('\n'));
  return (quoted) => quoted.replace(/.+/g, (line) => scrubber.scrub(line));
}
