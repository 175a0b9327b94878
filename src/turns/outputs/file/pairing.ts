import { groupBy } from '../../../general/group-by.ts';
import { fileName } from '../../../normalizer/media/file-name.ts';
import { withoutCopyMark } from '../../../openclaw/messages.ts';
import { quote } from '../../../problems/problem.ts';
import { inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { identityOf, merged } from '../../receipts/written.ts';
import type { Attachment } from '../../turn.ts';
import { checkOf } from './file-check.ts';
import type { StoredFile } from './stored-files.ts';

/** A reference, and the block that the gateway made of it. */
export interface Pair {
  attachment: Attachment;
  file?: StoredFile;
  /** The names differ, and they are paired only because nothing else is left. */
  guessed?: boolean;
  /** Its block is one of these, which have its name and different fates. */
  oneOf?: StoredFile[];
  /** Another file of the turn has its name, so the name alone does not identify it. */
  hasNamesake?: boolean;
}

export const nameOf = ({ source }: Attachment): string => withoutCopyMark(fileName(source.trim()));

const stemOf = (name: string) => name.replace(/\.\w+$/, '');

const endsWithPath = (long: Attachment, short: Attachment) =>
  identityOf(long.source).endsWith(`/${identityOf(short.source).replace(/^~\//, '')}`);

/** A relative path and a longer one that ends in it are one file, if the gateway made fewer blocks than there are names. */
function mergeSpellings(references: Attachment[], blocks: number): Attachment[] {
  const kept: Attachment[] = [];
  let spare = references.length - blocks;
  for (const reference of references) {
    const at = spare > 0 ? kept.findIndex((other) => endsWithPath(other, reference) || endsWithPath(reference, other)) : -1;
    const twin = kept[at];
    if (!twin) kept.push(reference);
    else {
      const what = `${quote(reference.source)} and ${quote(twin.source)} name one file.`;
      const note = { ...inferred('media/duplicate', { what, effect: 'It is attached once.', events: [] }), span: reference.span };
      kept[at] = merged([twin, { ...reference, findings: [...reference.findings, note] }]);
      spare--;
    }
  }
  return kept;
}

const shareFate = (files: StoredFile[]) => files.every(({ error }) => error === files[0]?.error);

/** Blocks carry only a base name, and failures come after successes, so order says nothing of which file failed. */
function pairNamesakes(references: Attachment[], files: StoredFile[], turn: ObservedTurn): Pair[] {
  if (references.length === 1)
    return references.map((attachment) => ({ attachment, file: files.find(({ error }) => !error) ?? files[0] }));
  const left = [...files];
  const take = (failed: boolean) => left.splice(left.findIndex(({ error }) => Boolean(error) === failed) >>> 0, 1)[0];
  const pairs: Pair[] = references.map((attachment) => ({ attachment }));
  // A file that cannot be read has failed. One that can may still be too large, so those come second.
  for (const available of shareFate(files) && files.length >= references.length ? [] : [false, true]) {
    for (const pair of pairs) if (checkOf(pair.attachment, turn)?.available === available) pair.file = take(!available);
  }
  const open = pairs.filter(({ file }) => !file);
  const isSettled = shareFate(left) && left.length >= open.length;
  for (const pair of open) {
    if (isSettled) pair.file = left.shift();
    else if (left.length) pair.oneOf = left;
  }
  return pairs;
}

/** Pairs references with blocks, and gives the blocks that no reference accounts for. */
export function pairFiles(
  references: Attachment[],
  files: StoredFile[],
  turn: ObservedTurn,
): { pairs: Pair[]; spare: StoredFile[] } {
  const filesByName = groupBy(files, ({ name }) => name);
  const pairs = [...groupBy(references, nameOf)].flatMap(([name, namesakes]): Pair[] => {
    const named = filesByName.get(name);
    filesByName.delete(name);
    const own = named
      ? pairNamesakes(mergeSpellings(namesakes, named.length), named, turn)
      : namesakes.map((attachment) => ({ attachment }));
    const hasNamesake = own.length > 1 || (named?.length ?? 0) > 1;
    return own.map((pair) => ({ ...pair, hasNamesake }));
  });
  const spare = [...filesByName.values()].flat();
  const unpaired = pairs.filter(({ file, oneOf }) => !file && !oneOf);
  if (!spare.length || unpaired.length !== spare.length) return { pairs, spare };
  // The gateway renames a file that it converts or downloads. Where it only corrects the extension, the rest tells which it is.
  for (const [index, pair] of unpaired.entries()) {
    const file = spare[index];
    const isSure = turn.release.wire.storesOutcomes && stemOf(file?.name ?? '') === stemOf(nameOf(pair.attachment));
    Object.assign(pair, shareFate(spare) ? { file, guessed: !isSure } : { oneOf: spare });
  }
  return { pairs, spare: [] };
}
