import { FileError } from './file-error.ts';

export const LARGEST_FILE = 256 * 1024 * 1024;

export function checkFileSize(bytes: number): void {
  if (bytes > LARGEST_FILE)
    throw new FileError(
      `The file is ${Math.round(bytes / 2 ** 20)} MB; the limit is ${LARGEST_FILE / 2 ** 20} MB. Record a shorter session.`,
    );
}

/** Text from bytes. A UTF-8 byte order mark is dropped; any other encoding is refused by name. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new FileError('The file is not UTF-8 text. Unpack it if it is compressed, or save it as UTF-8.');
  }
}
