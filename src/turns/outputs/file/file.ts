import { groupBy } from '../../../general/group-by.ts';
import { fileName, localPath } from '../../../normalizer/media/file-name.ts';
import type { MediaDirective } from '../../../normalizer/types.ts';
import { withoutCopyMark } from '../../../openclaw/messages.ts';
import { isStopped } from '../../receipts/predictions.ts';
import type { Written } from '../../receipts/written.ts';
import type { StoredFile } from './stored-files.ts';

export interface FileOutput extends Written<MediaDirective> {
  name: string;
  source: string;
  /** Other ways in which the turn names the same file. */
  spellings?: string[];
  /** The block that the gateway stored for it. */
  file?: StoredFile;
  /** The names differ, and they are paired only because nothing else is left. */
  guessed?: boolean;
  /** Its block is one of these, which have its name and different fates. */
  oneOf?: StoredFile[];
  /** Another file of the turn has its name, so the name alone does not identify it. */
  hasNamesake?: boolean;
  /** The rules refuse it, and whatever has its name in the page is another file. */
  isShadowed?: boolean;
}

export interface FileDetails {
  /** A ticketed URL from which the panel can show or play it. */
  media?: { kind: 'image' | 'audio'; url: string };
  /** What the gateway said when the panel asked it. */
  checked?: string;
}

export const fileOutputOf = (written: Written<MediaDirective>): FileOutput => ({
  ...written,
  name: written.directive.source,
  source: written.directive.source,
});

/** One name for the spellings of a reference that are sure to mean one file. */
export const identityOf = (source: string): string => localPath(source).replace(/(?<=^|\/)(?:\.\/)+/g, '');

export const nameOf = ({ source }: FileOutput): string => withoutCopyMark(fileName(source.trim()));

export const spellingsOf = ({ source, spellings = [] }: FileOutput): string[] => [source, ...spellings];

/** A reference written twice is one file, with the fate of its best spelling. */
export function merged(files: FileOutput[]): FileOutput {
  const best = files.find((file) => !isStopped(file)) ?? (files[0] as FileOutput);
  if (files.length === 1) return best;
  const spellings = [...new Set(files.flatMap(spellingsOf))].filter((source) => source !== best.source);
  // Another spelling's refusal is still reported, and does not stop this one.
  const others = files.flatMap((file) => (file === best ? [] : file.predictions.map((found) => ({ ...found, isAssumed: true }))));
  return { ...best, spellings, predictions: [...best.predictions, ...others] };
}

export const distinctFiles = (written: Written<MediaDirective>[]): FileOutput[] =>
  [...groupBy(written.map(fileOutputOf), ({ source }) => identityOf(source)).values()].map(merged);
