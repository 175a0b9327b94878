import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { SQLITE_MAGIC } from '../../openclaw/own-files.ts';
import { FileError } from './file-error.ts';

export const LARGEST_FILE = 256 * 1024 * 1024;

export function checkFileSize(bytes: number): void {
  if (bytes > LARGEST_FILE)
    throw new FileError(
      `The file is ${Math.round(bytes / 2 ** 20)} MB; the limit is ${LARGEST_FILE / 2 ** 20} MB. Record a shorter session.`,
    );
}

/** A file that can be read in parts. */
export interface Bytes {
  size: number;
  read(start: number, length: number): Uint8Array;
}

export const bytesOf = (held: Uint8Array): Bytes => ({
  size: held.length,
  read: (start, length) => held.subarray(start, start + length),
});

const CHUNK = 1024 * 1024;

export function* chunksOf({ size, read }: Bytes): Generator<Uint8Array> {
  for (let start = 0; start < size; start += CHUNK) yield read(start, CHUNK);
}

export const notUtf8 = (): FileError =>
  new FileError('The file is not UTF-8 text. Unpack it if it is compressed, or save it as UTF-8.');

export const isStore = (file: Bytes): boolean => new TextDecoder().decode(file.read(0, SQLITE_MAGIC.length)) === SQLITE_MAGIC;

/** Text from bytes, which are UTF-8 unless a byte order mark says otherwise, as after `>` in Windows PowerShell. */
export function decodeText(file: Bytes): string {
  if (isStore(file))
    throw new FileError(
      'The file is an SQLite database, such as the one in which OpenClaw keeps its transcripts. `rich-output transcript FILE` gets one out.',
    );
  try {
    return new TextDecoder(getBOMEncoding(file.read(0, 3)) ?? 'utf-8', { fatal: true }).decode(file.read(0, file.size));
  } catch {
    throw notUtf8();
  }
}
