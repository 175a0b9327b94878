import fs from 'node:fs';
import { type Bytes, bytesOf } from '../files/read/bytes.ts';
import { FileError } from '../files/read/file-error.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'It is a folder.',
  ELOOP: 'It is a link that leads back to itself.',
  EACCES: 'Permission denied.',
};

export function fileErrorOf(error: unknown): FileError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return error instanceof FileError ? error : new FileError(CAUSES[code] ?? message);
}

const tooLarge = (limit: number) => new FileError(`It is larger than the limit of ${limit / 2 ** 20} MB.`);

function onDisk(path: string, size: number): Bytes {
  fs.accessSync(path, fs.constants.R_OK);
  function read(start: number, length: number): Uint8Array {
    const buffer = Buffer.alloc(Math.max(0, Math.min(length, size - start)));
    const handle = fs.openSync(path, 'r');
    try {
      return buffer.subarray(0, fs.readSync(handle, buffer, 0, buffer.length, start));
    } finally {
      fs.closeSync(handle);
    }
  }
  return { size, read };
}

async function gathered(stream: AsyncIterable<Buffer>, limit: number): Promise<Bytes> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > limit) throw tooLarge(limit);
    chunks.push(chunk);
  }
  return bytesOf(Buffer.concat(chunks));
}

/** The bytes of a file or a pipe, or of standard input for `-`. */
export async function readInput(path: string, limit: number): Promise<Bytes> {
  try {
    if (path === '-') return await gathered(process.stdin, limit);
    const stats = fs.statSync(path);
    if (stats.size > limit) throw tooLarge(limit);
    return stats.isFile() ? onDisk(path, stats.size) : await gathered(fs.createReadStream(path), limit);
  } catch (error) {
    throw fileErrorOf(error);
  }
}
