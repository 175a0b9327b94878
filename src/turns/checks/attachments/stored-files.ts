import { fileName } from '../../../normalizer/media/file-name.ts';
import { hidesItsMessage } from '../../../normalizer/silence.ts';
import type { FileBlock } from '../../../openclaw/messages.ts';
import { type Copy, latest } from '../../assemble/record.ts';
import type { ObservedTurn } from '../check.ts';

export interface StoredFile extends FileBlock {
  name: string;
  /** 2026.7.1 pushes a copy of the media that history then leaves out, so the page never draws it. */
  drawn: boolean;
  /** The page leaves out the message that holds it. */
  hidden: boolean;
  event: number;
}

function filesIn(copy: Copy | undefined, drawn: boolean): StoredFile[] {
  return (copy?.files ?? []).map((block) => ({
    ...block,
    name: block.label ?? (block.url && !block.inline ? fileName(block.url) : block.kind),
    drawn,
    hidden: hidesItsMessage(copy?.text ?? ''),
    event: copy?.event ?? 0,
  }));
}

/** The blocks that stand for a turn's files in the newest form of its messages. */
export function storedFiles({ record, release }: ObservedTurn): StoredFile[] {
  const stored = [...record.rows.values()].flatMap((row) =>
    filesIn(latest(row), row.author !== 'media' || row.history !== undefined || release.wire.storesOutcomes),
  );
  return stored.length ? stored : filesIn(record.final, true);
}
