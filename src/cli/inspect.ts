import type { TraceEvent } from '../events/event.ts';
import { LARGEST_FILE } from '../files/read/bytes.ts';
import { FileError } from '../files/read/file-error.ts';
import { openFile } from '../files/read/open-file.ts';
import type { Assumed } from '../files/read/own-file.ts';
import { reportOf } from '../files/write/report.ts';
import { reportText } from '../files/write/report-text.ts';
import { type Paint, safeJson } from '../files/write/terminal.ts';
import { isError } from '../problems/problem.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';

export async function eventsIn(path: string, assumed: Assumed): Promise<TraceEvent[]> {
  const events = openFile(await readInput(path, LARGEST_FILE), assumed);
  const [file] = events;
  if (
    file?.kind === 'file' &&
    ((file.release !== assumed.release && assumed.release) || (file.surface !== assumed.surface && assumed.surface))
  )
    throw new FileError('--release and --surface are for transcripts and raw-stream logs. This file names its own.');
  return events;
}

export async function inspect(path: string, assumed: Assumed, json: boolean, paint: Paint): Promise<Output> {
  const report = reportOf(await eventsIn(path, assumed));
  const exitCode = report.turns.some(({ problems }) => problems.some(isError)) ? 1 : 0;
  return { stdout: json ? safeJson(report) : reportText(report, paint), exitCode };
}
