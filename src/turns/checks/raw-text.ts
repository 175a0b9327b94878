import { normalize } from '../../normalizer/normalize.ts';
import type { Normalized } from '../../normalizer/types.ts';
import type { Author } from '../../openclaw/messages.ts';
import type { Release } from '../../openclaw/releases.ts';
import { type Copy, copyOf, type Form, type ReadonlyRecord, type Row } from '../assemble/record.ts';
import type { Inspection, RawSource } from './turn.ts';

export type Raw = Inspection['raw'] & {
  /** It still has every MEDIA: line that the model wrote. */
  hasAllLines: boolean;
  /** It may stop in the middle of a directive. */
  unfinished: boolean;
  /** Its opening is missing, so what it holds may be inside code. */
  headless: boolean;
  /** What the normalizer makes of it. */
  reading: Normalized;
  events: number[];
};

type Choice = { copy: Copy; source: RawSource };

const SOURCES: Record<Form, RawSource> = {
  pushed: 'stored',
  updated: 'stored',
  history: 'history',
  full: 'stored',
  disk: 'asked',
  file: 'transcript',
};
const STORED: Form[] = ['pushed', 'updated', 'history', 'full', 'file'];
const EXACT = 'Exactly what the model wrote.';

function bestOf(row: Row, { wire }: Release): Choice | undefined {
  const forms: Form[] = wire.removesTags ? [...STORED, 'disk'] : ['disk', ...STORED];
  const seen = forms.flatMap((form) => (row[form] ? { copy: row[form], source: SOURCES[form] } : []));
  return seen.find(({ copy }) => !copy.cut) ?? seen[0];
}

function noteFor(source: RawSource, { wire }: Release): string {
  if (source === 'none') return 'No text has reached this tab.';
  if (source === 'raw stream') return EXACT;
  if (source === 'stream' || source === 'final') return 'The gateway had already removed tags and accepted MEDIA: lines.';
  if (source === 'end of run') return 'The gateway had already removed tags.';
  if (wire.removesTags) return 'The gateway had already removed tags, and the MEDIA: lines that it handled.';
  return source === 'asked' || source === 'transcript'
    ? EXACT
    : 'The gateway had already removed reply tags; ask for the stored text to see them.';
}

function streamed({ stream, streamFrom }: ReadonlyRecord): Choice | undefined {
  const last = stream.deltas.at(-1);
  const text = streamFrom ? stream.text.slice(streamFrom).trimStart() : stream.text;
  return last && { copy: copyOf({ texts: [text], files: [], canvases: [] }, last), source: 'stream' };
}

function choose(turn: ReadonlyRecord, release: Release): Choice[] {
  if (turn.modelTexts.size) return [...turn.modelTexts.values()].map((copy) => ({ copy, source: 'raw stream' }));
  const rows = [...turn.rows.values()];
  const partsBy = (author: Author) =>
    rows.flatMap((row) => (row.author === author && bestOf(row, release)) || []).filter(({ copy }) => copy.text.trim());
  const live: Choice | undefined = turn.final?.text && !turn.sharesRun ? { copy: turn.final, source: 'final' } : undefined;
  const answers = partsBy('model');

  if (turn.endOfRun && !turn.endOfRun.cut) answers.splice(-1, 1, { copy: turn.endOfRun, source: 'end of run' });
  if (live && answers.length === 1 && answers[0]?.copy.cut) return [live];
  if (answers.length) return [...partsBy('commentary'), ...answers];
  const only = live ?? streamed(turn);
  return only ? [only] : (['commentary', 'mirror', 'media', 'notice'] as const).flatMap(partsBy);
}

/** The page's own reading serves when it was made under the same rules and settings. */
function readingOf(text: string, parts: Choice[], { settings }: ReadonlyRecord, { version }: Release): Normalized {
  const allowExternalEmbedUrls = settings.config?.allowExternalEmbedUrls === true;
  const reading = parts.length === 1 ? parts[0]?.copy.reading : undefined;
  if (reading?.result.rules === version && reading.allowExternalEmbedUrls === allowExternalEmbedUrls) return reading.result;
  return normalize(text, { release: version, allowExternalEmbedUrls, surface: settings.surface });
}

/** No frame is sure to hold the model's own text. This picks the closest copy of each of a turn's messages. */
export function rawTextOf(turn: ReadonlyRecord, release: Release): Raw {
  const parts = choose(turn, release);
  const last = parts.at(-1);
  const source = last?.source ?? 'none';
  const text = parts.map(({ copy }) => copy.text).join('\n\n');
  const stored = source === 'stored' || source === 'history' || source === 'asked' || source === 'transcript';
  const cut = last?.copy.cut !== undefined;
  const headless = source === 'stream' && turn.stream.missedOpening;
  return {
    text,
    source,
    note: [noteFor(source, release), cut && 'It is cut short.', headless && 'Its opening was missed.'].filter(Boolean).join(' '),
    hasAllLines: !cut && (source === 'end of run' || source === 'raw stream' || (stored && !release.wire.storesOutcomes)),
    unfinished: cut || turn.state === 'aborted' || source === 'stream',
    headless,
    reading: readingOf(text, parts, turn, release),
    events: parts.map(({ copy }) => copy.event),
  };
}
