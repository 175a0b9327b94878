import { LARGEST_FILE } from '../files/read/bytes.ts';
import { openFile } from '../files/read/open-file.ts';
import { reportOf } from '../files/write/report.ts';
import { reportText } from '../files/write/report-text.ts';
import { type Paint, safeJson } from '../files/write/terminal.ts';
import { isError } from '../problems/problem.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';

export async function inspect(path: string, json: boolean, paint: Paint): Promise<Output> {
  const report = reportOf(openFile(await readInput(path, LARGEST_FILE)));
  const exitCode = report.turns.some(({ problems }) => problems.some(isError)) ? 1 : 0;
  return { stdout: json ? safeJson(report) : reportText(report, paint), exitCode };
}
