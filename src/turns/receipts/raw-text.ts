import { withoutHiddenMarkup } from '../../normalizer/hidden-markup.ts';
import { normalize } from '../../normalizer/normalize.ts';
import type { Normalized } from '../../normalizer/types.ts';
import type { Author } from '../../openclaw/messages.ts';
import type { Release } from '../../openclaw/releases.ts';
import type { ReadonlyGateway } from '../assemble/gateway.ts';
import { type Copy, copyOf, type Form, type ReadonlyRecord, type Row } from '../assemble/record.ts';
import type { Inspection, RawSource } from '../turn.ts';

export type Raw = Inspection['raw'] & {
  /** It still has every MEDIA: line that the model wrote. */
  hasAllLines: boolean;
  /** It may stop in the middle of a directive. */
  unfinished: boolean;
  /** Its opening is missing, so what it holds may be inside code. */
  headless: boolean;
  /** The model gave no answer, and it ends in the gateway's record of what a tool sent. */
  isMirror: boolean;
  /** What the normalizer makes of it. */
  reading: Normalized;
  /** Where the answer begins, after what was said before tool calls. */
  answerStart: number;
  events: number[];
};

type Choice = { copy: Copy; source: RawSource; author?: Author };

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

function streamed(turn: ReadonlyRecord): Choice | undefined {
  const last = turn.run.stream.deltas.at(-1);
  return last && { copy: copyOf({ texts: [turn.run.streamedFor(turn)], files: [], canvases: [] }, last), source: 'stream' };
}

function choose(turn: ReadonlyRecord, release: Release): Choice[] {
  if (turn.modelTexts.size) return [...turn.modelTexts.values()].map((copy) => ({ copy, source: 'raw stream' }));
  const rows = [...turn.rows.values()];
  const partsBy = (author: Author): Choice[] =>
    rows
      .flatMap((row) => (row.author === author && bestOf(row, release)) || [])
      .flatMap((choice) => (choice.copy.text.trim() ? { ...choice, author } : []));
  const live: Choice | undefined = turn.final?.text ? { copy: turn.final, source: 'final' } : undefined;
  const answers = partsBy('model');

  const lastMessage = turn.endsRun?.lastMessage;
  if (lastMessage && !lastMessage.cut) answers.splice(-1, 1, { copy: lastMessage, source: 'end of run' });
  if (live && answers.length === 1 && answers[0]?.copy.cut) return [live];
  if (answers.length) return [...partsBy('commentary'), ...answers];
  const only = live ?? streamed(turn);
  return only ? [only] : (['commentary', 'mirror', 'media', 'notice'] as const).flatMap(partsBy);
}

/** The page's own reading serves when it was made under the same rules and settings. */
function readingOf(text: string, parts: Choice[], { options, channel }: ReadonlyRecord, { version }: Release): Normalized {
  const reading = parts.length === 1 && !channel ? parts[0]?.copy.reading : undefined;
  const fits = reading?.result.rules === version && reading.allowExternalEmbedUrls === options.allowExternalEmbedUrls;
  return fits ? reading.result : normalize(text, options);
}

/** No frame is sure to hold the model's own text. This picks the closest copy of each of a turn's messages. */
export function rawTextOf(turn: ReadonlyRecord, release: Release, gateway: ReadonlyGateway): Raw {
  const parts = choose(turn, release);
  const last = parts.at(-1);
  const source = last?.source ?? 'none';
  const text = parts.map(({ copy }) => copy.text).join('\n\n');
  const stored = source === 'stored' || source === 'history' || source === 'asked' || source === 'transcript';
  const cut = last?.copy.cut !== undefined;
  const isAltered = parts.some(({ copy }) => copy.texts.some((part) => gateway.wasAltered(part)));
  const headless = source === 'stream' && turn.run.stream.missedOpening;
  return {
    text,
    source,
    note: [
      noteFor(source, release),
      cut && 'The text is truncated.',
      headless && 'Its beginning was not recorded.',
      isAltered && 'The export altered this text: each run of x’s replaces a possible secret.',
    ]
      .filter(Boolean)
      .join(' '),
    hasAllLines:
      !cut &&
      (source === 'end of run' ||
        source === 'raw stream' ||
        (stored && (!release.wire.storesOutcomes || turn.channel !== undefined))),
    unfinished: cut || turn.state === 'aborted' || source === 'stream',
    headless,
    isMirror: last?.author === 'mirror',
    reading: readingOf(source === 'raw stream' ? withoutHiddenMarkup(text) : text, parts, turn, release),
    answerStart: parts.reduce((start, { copy, author }) => start + (author === 'commentary' ? copy.text.length + 2 : 0), 0),
    events: parts.map(({ copy }) => copy.event),
  };
}
