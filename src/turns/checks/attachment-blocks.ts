import { type Fields, fieldsOf, stringOf } from '../../general/fields.ts';
import { groupBy } from '../../general/group-by.ts';
import { fileName } from '../../normalizer/media/file-name.ts';
import { latest, type TurnRecord } from '../assemble/record.ts';

/** What the gateway put in a stored message in place of a reference. */
export interface AttachmentBlock {
  name: string;
  kind: string;
  url?: string;
  artifactId?: string;
  /** The gateway's code, if it refused the file. */
  error?: string;
  /** It has its bytes with it. */
  inline: boolean;
  /** 2026.7.1 pushes a copy of the media that history then leaves out, so the page never draws it. */
  drawn: boolean;
  event: number;
}

function readBlock(block: Fields, event: number, drawn: boolean): AttachmentBlock | undefined {
  const type = stringOf(block.type) ?? '';
  if (!/^(?:image|audio|video|attachment|attachment_error)$/.test(type)) return undefined;
  const fields = type.startsWith('attachment') ? fieldsOf(block.attachment) : block;
  const source = fieldsOf(block.source);
  const url = stringOf(fields.url) ?? stringOf(source.url);
  const label =
    stringOf(fields.label) ??
    stringOf(fields.fileName) ??
    stringOf(fields.alt) ??
    (url && !url.startsWith('data:') ? fileName(url) : type);
  return {
    // Older releases add a UUID to the name of their copy.
    name: label.replace(/---[\da-f-]{36}(?=\.\w+$|$)/, ''),
    kind: stringOf(fields.kind) ?? type,
    url,
    artifactId: stringOf(fields.artifactId),
    error: type === 'attachment_error' ? (stringOf(fields.code) ?? 'delivery-failed') : undefined,
    inline: Boolean(stringOf(block.data) ?? stringOf(source.data)) || url?.startsWith('data:') === true,
    drawn,
    event,
  };
}

export function attachmentBlocks(turn: TurnRecord): AttachmentBlock[] {
  const stored = [...turn.rows.values()].flatMap((row) => {
    const copy = latest(row);
    return (
      copy?.blocks.flatMap((block) => readBlock(block, copy.event, row.author !== 'media' || row.history !== undefined) ?? []) ??
      []
    );
  });
  const { final } = turn;
  return stored.length || !final ? stored : final.blocks.flatMap((block) => readBlock(block, final.event, true) ?? []);
}

/**
 * Blocks carry only a base name, and failures are moved after successes. Each reference gets the first free block
 * of its name; `wasRefused` settles which of two files of one name failed.
 */
export function pairBlocks<T extends { source: string }>(
  references: T[],
  blocks: AttachmentBlock[],
  wasRefused: (reference: T) => boolean,
) {
  const byName = groupBy(blocks, ({ name }) => name);
  const paired = new Map<T, AttachmentBlock>();
  for (const reference of references) {
    const named = byName.get(fileName(reference.source.trim())) ?? [];
    const failure = named.length > 1 && wasRefused(reference) ? named.findIndex(({ error }) => error) : -1;
    const [block] = named.splice(Math.max(failure, 0), 1);
    if (block) paired.set(reference, block);
  }
  const spare = [...byName.values()].flat();
  return { paired, spare };
}
