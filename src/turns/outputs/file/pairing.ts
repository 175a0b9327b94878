import { groupBy } from '../../../general/group-by.ts';
import { INVALID_REFERENCE } from '../../../openclaw/file-codes.ts';
import { quote } from '../../../problems/problem.ts';
import { inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { isStopped, mayBeOverruled } from '../../receipts/predictions.ts';
import type { FileOutput } from './file.ts';
import { fileOutputOf, identityOf, merged, nameOf } from './file.ts';
import { checkOf } from './file-check.ts';
import type { StoredFile } from './stored-files.ts';
import { storedFiles } from './stored-files.ts';

const stemOf = (name: string) => name.replace(/\.\w+$/, '');

const endsWithPath = (long: FileOutput, short: FileOutput) =>
  identityOf(long.source).endsWith(`/${identityOf(short.source).replace(/^~\//, '')}`);

/** A relative path and a longer one that ends in it are one file, if the gateway made fewer blocks than there are names. */
function mergeSpellings(references: FileOutput[], blocks: number): FileOutput[] {
  const kept: FileOutput[] = [];
  let spare = references.length - blocks;
  for (const reference of references) {
    const at = spare > 0 ? kept.findIndex((other) => endsWithPath(other, reference) || endsWithPath(reference, other)) : -1;
    const twin = kept[at];
    if (!twin) kept.push(reference);
    else {
      const what = `${quote(reference.source)} and ${quote(twin.source)} name one file.`;
      const note = { ...inferred('media/duplicate', { what, effect: 'It is attached once.', events: [] }), span: reference.span };
      kept[at] = merged([twin, { ...reference, predictions: [...reference.predictions, note] }]);
      spare--;
    }
  }
  return kept;
}

const shareFate = (files: StoredFile[]) => files.every(({ error }) => error === files[0]?.error);

/** Blocks carry only a base name, and failures come after successes, so order says nothing of which file failed. */
function pairNamesakes(references: FileOutput[], files: StoredFile[], turn: ObservedTurn): FileOutput[] {
  if (references.length === 1)
    return references.map((attachment) => ({ ...attachment, file: files.find(({ error }) => !error) ?? files[0] }));
  const left = [...files];
  const take = (failed: boolean) => left.splice(left.findIndex(({ error }) => Boolean(error) === failed) >>> 0, 1)[0];
  const pairs: FileOutput[] = references.map((attachment) => ({ ...attachment }));
  // A file that cannot be read has failed. One that can may still be too large, so those come second.
  for (const available of shareFate(files) && files.length >= references.length ? [] : [false, true]) {
    for (const pair of pairs) if (checkOf(pair, turn)?.available === available) pair.file = take(!available);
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
function pairFiles(
  references: FileOutput[],
  files: StoredFile[],
  turn: ObservedTurn,
): { pairs: FileOutput[]; spare: StoredFile[] } {
  const filesByName = groupBy(files, ({ name }) => name);
  const pairs = [...groupBy(references, nameOf)].flatMap(([name, namesakes]): FileOutput[] => {
    const named = filesByName.get(name);
    filesByName.delete(name);
    const own = named ? pairNamesakes(mergeSpellings(namesakes, named.length), named, turn) : namesakes;
    const hasNamesake = own.length > 1 || (named?.length ?? 0) > 1;
    return own.map((pair) => ({ ...pair, hasNamesake }));
  });
  const spare = [...filesByName.values()].flat();
  const unpaired = pairs.filter(({ file, oneOf }) => !file && !oneOf);
  if (!spare.length || unpaired.length !== spare.length) return { pairs, spare };
  // The gateway renames a file that it converts or downloads. Where it only corrects the extension, the rest tells which it is.
  for (const [index, pair] of unpaired.entries()) {
    const file = spare[index];
    const isSure = turn.reader === 'page' && stemOf(file?.name ?? '') === stemOf(nameOf(pair));
    Object.assign(pair, shareFate(spare) ? { file, guessed: !isSure } : { oneOf: spare });
  }
  return { pairs, spare: [] };
}

/** The turn's files, each with the block that the gateway stored for it, and one for each block that no reference names. */
export function withBlocks(files: FileOutput[], turn: ObservedTurn): FileOutput[] {
  const going = files.filter((file) => !isStopped(file));
  const mayGo = (file: FileOutput) =>
    !file.stoppedAt && mayBeOverruled(file, turn) && going.every((other) => nameOf(other) !== nameOf(file));
  const candidates = files.filter((file) => going.includes(file) || mayGo(file));
  const blocks = storedFiles(turn);
  // Such a block names no file. The gateway stores one for each reference that the parser refused.
  const notices = blocks.filter(({ error }) => error === INVALID_REFERENCE);
  const { pairs, spare } = pairFiles(
    candidates,
    blocks.filter((block) => !notices.includes(block)),
    turn,
  );
  const bySource = new Map(pairs.map((pair) => [pair.source, pair]));
  const unnamed = [...spare, ...notices.slice(files.filter(({ accepted }) => !accepted).length)].map((file): FileOutput => {
    const directive = { kind: 'media', form: 'block', source: file.name, accepted: true } as const;
    return {
      ...fileOutputOf({
        directive,
        origin: 'block',
        where: 'Only the gateway’s stored outcome was seen, and not the line that named the file.',
        accepted: true,
        predictions: [],
      }),
      file,
    };
  });
  return [
    ...files.flatMap((file) => (candidates.includes(file) ? (bySource.get(file.source) ?? []) : { ...file, isShadowed: true })),
    ...unnamed,
  ];
}
