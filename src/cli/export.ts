import type { Assumed } from '../files/read/own-file.ts';
import { captureText, exportAll } from '../files/write/export-capture.ts';
import { eventsIn } from './inspect.ts';
import type { Output } from './output.ts';

export async function exportFile(path: string, assumed: Assumed, prose: boolean): Promise<Output> {
  const events = await eventsIn(path, assumed);
  return { stdout: captureText(exportAll(events, { prose })), exitCode: 0 };
}
