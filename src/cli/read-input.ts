import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { FileError } from '../files/read/file-error.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'It is a folder.',
  EACCES: 'Permission denied.',
};

/** The bytes of a file, or of standard input for `-`. Reading stops at the limit. */
export async function readInput(path: string, limit: number): Promise<Uint8Array> {
  const tooLarge = new FileError(`It is larger than the limit of ${limit / 2 ** 20} MB.`);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    if (path !== '-' && (await stat(path)).size > limit) throw tooLarge;
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > limit) throw tooLarge;
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof FileError) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new FileError(CAUSES[code] ?? message);
  }
  return Buffer.concat(chunks);
}
