import { LARGEST_FILE } from '../files/read/bytes.ts';
import { openFile } from '../files/read/open-file.ts';
import { captureText, exportAll } from '../files/write/export-capture.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';

export async function exportFile(path: string, prose: boolean): Promise<Output> {
  const events = openFile(await readInput(path, LARGEST_FILE));
  return { stdout: captureText(exportAll(events, { prose })), exitCode: 0 };
}
