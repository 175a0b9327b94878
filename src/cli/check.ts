import { decodeText } from '../files/read/bytes.ts';
import { FileError } from '../files/read/file-error.ts';
import { tally } from '../files/write/report-text.ts';
import { type Paint, safeJson } from '../files/write/terminal.ts';
import { escaped } from '../general/inert.ts';
import { withAllFixes } from '../normalizer/fix-all.ts';
import { textOf } from '../normalizer/input-text.ts';
import { LONGEST_TEXT, normalize } from '../normalizer/normalize.ts';
import { kindOf, parseInput, printMended } from '../normalizer/parse-input.ts';
import type { Options } from '../normalizer/types.ts';
import { rulesNotice } from '../openclaw/releases.ts';
import { counted, isError } from '../problems/problem.ts';
import { diagnostics } from './diagnostics.ts';
import type { Output } from './output.ts';
import { readInput } from './read-input.ts';

/** A UTF-16 unit takes at most three bytes, and JSON adds escapes. */
const LARGEST_INPUT = LONGEST_TEXT * 4;

export async function check(path: string, options: Options, mode: 'text' | 'json' | 'fix', paint: Paint): Promise<Output> {
  const written = decodeText(await readInput(path, LARGEST_INPUT));
  const parsed = parseInput(written, /\.jsonc?$/i.test(path));
  if (parsed.broken) throw new FileError(`It is not valid JSON for a check: ${parsed.broken}.`);
  const input = mode === 'fix' ? withAllFixes(parsed.input, options) : parsed.input;
  const result = normalize(input, options);
  const unusable = result.problems.find(({ code }) => code.startsWith('input/'));
  if (unusable && mode !== 'json') throw new FileError(unusable.message);
  const exitCode = unusable ? 2 : result.problems.some(isError) ? 1 : 0;
  if (mode === 'json') return { stdout: safeJson(result), exitCode };

  const report = diagnostics(path === '-' ? '<stdin>' : path, textOf(input), result.problems, paint);
  if (mode === 'fix') {
    const fixed = printMended(written, parsed, input);
    return { stdout: process.stdout.isTTY ? fixed.split(/\r?\n/).map(escaped).join('\n') : fixed, stderr: report, exitCode };
  }
  const notice = options.release && rulesNotice(options.release);
  const summary = `${counted(result.attachments.length, 'attachment')}, ${counted(result.canvases.length, 'embed')}; ${tally(result.problems)} (${kindOf(input)}, OpenClaw ${result.rules})`;
  return { stdout: `${report}${notice ? `${escaped(notice)}\n` : ''}${summary}\n`, exitCode };
}
