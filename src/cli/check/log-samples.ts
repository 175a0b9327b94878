import type { OwnLines } from '../../files/read/json-lines.ts';
import { placesIn } from '../../normalizer/input-places.ts';
import type { Input } from '../../normalizer/types.ts';
import { isByAssistant } from '../../openclaw/messages.ts';
import { ENTRY_TEXT } from '../../openclaw/own-files.ts';
import { type Sample, shiftedBy } from './sample.ts';

function inputOf(entry: OwnLines['entries'][number]): Input | undefined {
  if (entry.kind === 'model-text') return (entry.ends && entry.text) || undefined;
  const isChecked = entry.kind === 'message' && (isByAssistant(entry.message) || entry.message.role === 'toolResult');
  return isChecked ? entry.message : undefined;
}

/** The replies and tool results of a transcript or a raw-stream log. */
export function logSamples(text: string, { entries }: OwnLines): Sample[] {
  return entries.flatMap((entry) => {
    const input = inputOf(entry);
    if (input === undefined || (entry.kind !== 'message' && entry.kind !== 'model-text')) return [];
    const { line } = entry;
    const places = () =>
      shiftedBy(line.start, placesIn(text.slice(line.start, line.end), { input, path: [ENTRY_TEXT[entry.kind]] }));
    // A log is a record, so there is nothing in it to mend.
    return { input, places, home: line, review: ({ fix: _, ...found }) => found };
  });
}
