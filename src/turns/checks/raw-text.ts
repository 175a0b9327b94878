import type { Reading } from '../../events/reading.ts';
import type { Rules } from '../../openclaw/releases.ts';
import type { Copy, Row, TurnRecord } from '../assemble/record.ts';
import type { Inspection, RawSource } from './model.ts';

export type Raw = Inspection['raw'] & {
  /** It still has every MEDIA: line that the model wrote. */
  hasAllLines: boolean;
  /** It may stop in the middle of a directive. */
  unfinished: boolean;
  reading?: Reading;
  events: number[];
};

type Choice = { copy: Copy; source: RawSource };

function bestOf(row: Row, rules: Rules): Choice | undefined {
  const asked: [Copy | undefined, RawSource] = [row.asked, 'asked'];
  // Before 2026.9.6 the text on disk is exactly the model's; since then it has lost its MEDIA: lines.
  const order: (typeof asked)[] = [
    ...(rules.storesTags ? [] : [asked]),
    [row.pushed, 'stored'],
    [row.history, 'history'],
    [row.full, 'stored'],
    asked,
  ];
  const seen = order.flatMap(([copy, source]) => (copy ? { copy, source } : []));
  return seen.find(({ copy }) => !copy.truncated) ?? seen[0];
}

function noteFor(source: RawSource, rules: Rules): string {
  if (source === 'none') return 'No text has reached this tab.';
  if (source === 'stream' || source === 'final') return 'The gateway had already removed tags and accepted MEDIA: lines.';
  if (source === 'end of run') return 'The gateway had already removed tags.';
  if (rules.storesTags) return 'The gateway had already removed tags, and the MEDIA: lines that it handled.';
  return source === 'asked'
    ? 'Exactly what the model wrote.'
    : 'The gateway had already removed reply tags; ask for the stored text to see them.';
}

function choose(turn: TurnRecord, rules: Rules): Choice[] {
  const rows = [...turn.rows.values()];
  const partsBy = (author: Row['author']) =>
    rows.flatMap((row) => (row.author === author && bestOf(row, rules)) || []).filter(({ copy }) => copy.text.trim());
  const live = turn.final?.text ? { copy: turn.final, source: 'final' as const } : undefined;
  const lastDelta = turn.stream.steps.at(-1);
  const streamed = lastDelta && { copy: { text: turn.stream.text, blocks: [], ...lastDelta }, source: 'stream' as const };
  const answers = partsBy('model');
  if (turn.state === 'running' && streamed && !turn.endOfRun && !answers.length) return [streamed];

  if (turn.endOfRun && !turn.endOfRun.truncated) answers.splice(-1, 1, { copy: turn.endOfRun, source: 'end of run' });
  if (live && answers.length === 1 && answers[0]?.copy.truncated) return [live];
  if (answers.length) return [...partsBy('commentary'), ...answers];
  const only = live ?? streamed;
  return only ? [only] : [...partsBy('commentary'), ...partsBy('mirror'), ...partsBy('media'), ...partsBy('notice')];
}

/** No frame is sure to hold the model's own text. This picks the closest copy of each of a turn's messages. */
export function rawTextOf(turn: TurnRecord, rules: Rules): Raw {
  const parts = choose(turn, rules);
  const last = parts.at(-1);
  const source = last?.source ?? 'none';
  const stored = source === 'stored' || source === 'history' || source === 'asked';
  const cut = last?.copy.truncated === true;
  return {
    text: parts.map(({ copy }) => copy.text).join('\n\n'),
    source,
    note: [
      noteFor(source, rules),
      cut && 'It is cut short.',
      source === 'stream' && turn.stream.missedOpening && 'Its opening was missed.',
    ]
      .filter(Boolean)
      .join(' '),
    hasAllLines: source === 'end of run' || (stored && !cut && !rules.storesTags),
    unfinished: cut || turn.state === 'aborted' || (turn.state === 'running' && source === 'stream'),
    reading: parts.length === 1 ? last?.copy.reading : undefined,
    events: parts.map(({ copy }) => copy.event),
  };
}
