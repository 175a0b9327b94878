import { FileError } from '../files/read/file-error.ts';
import type { Assumed } from '../files/read/own-file.ts';
import { captureText, exportAll } from '../files/write/export-capture.ts';
import { replaysOf } from '../files/write/replay.ts';
import { specOf } from '../files/write/spec.ts';
import { eventsIn } from './inspect.ts';
import type { Output } from './output.ts';

export async function exportFile(
  path: string,
  assumed: Assumed,
  // A test has to hold the text and the documents that it plays.
  { asTest, prose = asTest }: { prose?: boolean; asTest: boolean },
): Promise<Output> {
  const capture = exportAll(await eventsIn(path, assumed), { prose });
  if (asTest && !replaysOf(capture).length) throw new FileError('It has no turn to make a test of.');
  const stderr = capture.prose
    ? 'This holds chat text, in which secrets are crossed out only as a best effort. Read it before you share it.\n'
    : '';
  return { stdout: asTest ? specOf(capture) : captureText(capture), stderr, exitCode: 0 };
}
