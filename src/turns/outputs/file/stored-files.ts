import { fileName } from '../../../normalizer/media/file-name.ts';
import { hidesItsMessage } from '../../../normalizer/silence.ts';
import type { FileBlock } from '../../../openclaw/messages.ts';
import { type Copy, latest, type Row } from '../../assemble/record.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';

/** What a file's message means for it in the page. */
interface Placing {
  /** 2026.7.1 pushes a copy of the media that history then leaves out, so the page never draws it. */
  drawn: boolean;
  /** The page leaves out the message that holds it. */
  hidden?: boolean;
  /** The event in which its long message was fetched whole, before it had any file. */
  fetchedEarlyBy?: number;
}

export interface StoredFile extends FileBlock, Placing {
  name: string;
  event: number;
}

function filesIn(copy: Copy | undefined, placing: Placing): StoredFile[] {
  return (copy?.files ?? []).map((block) => ({
    ...block,
    ...placing,
    name: block.label ?? (block.url && !block.inline ? fileName(block.url) : block.kind),
    event: copy?.event ?? 0,
  }));
}

function placingOf(row: Row, { reader }: ObservedTurn): Placing {
  if (reader === 'olderPage') return { drawn: row.author !== 'media' || row.history !== undefined };
  return {
    drawn: true,
    hidden: row.author === 'model' && hidesItsMessage(latest(row)?.text ?? ''),
    fetchedEarlyBy: row.full?.files.length === 0 ? row.full.event : undefined,
  };
}

/** The blocks that stand for a turn's files in the newest form of its messages. */
export function storedFiles(turn: ObservedTurn): StoredFile[] {
  const stored = [...turn.record.rows.values()].flatMap((row) => filesIn(latest(row), placingOf(row, turn)));
  // History moves an answer's speech from its own row into the answer's.
  const isMoved = (file: StoredFile) =>
    file.artifactId &&
    stored.some((other) => other.artifactId === file.artifactId && other.event > file.event && file.kind === 'audio');
  return stored.length ? stored.filter((file) => !isMoved(file)) : filesIn(turn.record.final, { drawn: true });
}
