import { FileError } from '../../files/read/file-error.ts';
import { tally } from '../../files/write/report-text.ts';
import { type Paint, safeJson } from '../../files/write/terminal.ts';
import { escaped } from '../../general/inert.ts';
import { withAllFixes } from '../../normalizer/fix-all.ts';
import type { Options } from '../../normalizer/types.ts';
import { rulesFor, rulesNotice } from '../../openclaw/releases.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { counted, isError, isLoud, type Problem } from '../../problems/problem.ts';
import { textWithoutSecrets } from '../../redact/without-secrets.ts';
import type { Output } from '../output.ts';
import { fileErrorOf } from '../read-input.ts';
import { type Checked, checkText, isJsonFile, readText } from './check-file.ts';
import { diagnostics, positionsIn } from './diagnostics.ts';
import { filesUnder, isFolder } from './paths.ts';

export interface CheckOptions extends Options {
  mode: 'text' | 'json' | 'fix';
  examples: boolean;
  strict: boolean;
  paint: Paint;
}

const MARKDOWN = /\.(?:mdx?|markdown)$/i;
const ANY_INPUT = /\.(?:mdx?|markdown|txt|json[cl]?)$/i;

const nameOf = (path: string) => (path === '-' ? '<stdin>' : path);
const unusableIn = ({ problems, isPlain }: Checked) => isPlain && problems.find(({ code }) => code.startsWith('input/'));
const statusOf = (problems: Problem[], { strict }: CheckOptions) => (problems.some(strict ? isLoud : isError) ? 1 : 0);

function reportOn({ path, text, problems, kind }: Checked, { paint }: CheckOptions): string {
  const report = diagnostics(nameOf(path), text, problems, paint);
  // A log holds conversations, which nobody wrote in order to have them checked.
  return kind === 'transcript' || kind === 'raw-stream' ? textWithoutSecrets(report, []) : report;
}

function notesOn(files: Checked[], { release }: CheckOptions): string[] {
  const hasUnchecked = files.some(
    ({ path, problems }) => MARKDOWN.test(path) && problems.some(({ code }) => catalogue[code].example),
  );
  return [
    ...files.flatMap(({ path, notes }) => notes.map((note) => `${nameOf(path)}: ${note}`)),
    ...(hasUnchecked ? ['The examples in code were not checked. Add --examples to check them as replies.'] : []),
    ...[(release && rulesNotice(release)) || []].flat(),
  ];
}

const lines = (texts: string[]) => texts.map((text) => `${escaped(text)}\n`).join('');

function checkOne(file: Checked, options: CheckOptions): Output {
  const [result] = file.results;
  const unusable = unusableIn(file);
  if (unusable && options.mode !== 'json') throw new FileError(unusable.message);
  const exitCode = unusable ? 2 : statusOf(file.problems, options);
  if (options.mode === 'json' || !result) return { stdout: safeJson(result), exitCode };
  const summary = `${counted(result.attachments.length, 'attachment')}, ${counted(result.canvases.length, 'embed')}; ${tally(file.problems)} (${file.kind}, OpenClaw ${result.rules})`;
  return { stdout: reportOn(file, options) + lines([...notesOn([file], options), summary]), exitCode };
}

function fixOne(file: Checked, options: CheckOptions): Output {
  const unusable = unusableIn(file);
  if (unusable || !file.isPlain) throw new FileError(unusable ? unusable.message : '--fix takes one reply, payload or message.');
  const mended = checkText(file.path, withAllFixes(file.text, options, isJsonFile(file.path)), options, false);
  const stdout = process.stdout.isTTY ? mended.text.split(/\r?\n/).map(escaped).join('\n') : mended.text;
  return { stdout, stderr: reportOn(mended, options), exitCode: statusOf(mended.problems, options) };
}

interface Unread {
  path: string;
  cause: string;
  /** It was only found in a folder, where JSON of other kinds is to be expected. */
  skipped: boolean;
}

function checkMany(files: Checked[], unread: Unread[], options: CheckOptions): Output {
  const problems = files.flatMap((file) => file.problems);
  const exitCode = unread.some(({ skipped }) => !skipped) ? 2 : statusOf(problems, options);
  const inputs = files.reduce((sum, { results }) => sum + results.length, 0);
  const { release: rules } = rulesFor(options.release);
  const notes = notesOn(files, options);
  if (options.mode === 'json') {
    const listed = files.map(({ path, kind, text, results, problems: own }) => {
      const positionOf = positionsIn(text);
      const positioned = own.map(({ directive: _, ...found }) => ({ ...found, ...(found.span && positionOf(found.span.start)) }));
      return { path, kind, inputs: results.length, problems: positioned };
    });
    const json = safeJson({ rules, files: listed, unread, notes });
    return {
      stdout: files.some(({ kind }) => kind === 'transcript' || kind === 'raw-stream') ? textWithoutSecrets(json, []) : json,
      exitCode,
    };
  }
  const summary = [
    `${counted(files.length, 'file')}, ${counted(inputs, options.examples ? 'example' : 'input')}; ${tally(problems)}`,
    unread.length ? `; ${counted(unread.length, 'file')} not read` : '',
    ` (OpenClaw ${rules})`,
  ].join('');
  return {
    stdout: files.map((file) => reportOn(file, options)).join('') + lines([...notes, summary]),
    stderr: lines(
      unread.map(({ path, cause, skipped }) => `rich-output: ${nameOf(path)}${skipped ? ' was skipped' : ''}: ${cause}`),
    ),
    exitCode,
  };
}

export async function check(paths: string[], options: CheckOptions): Promise<Output> {
  const checkFile = async (path: string) => checkText(path, await readText(path), options, options.examples);
  const [first = '-'] = paths;
  if (paths.length <= 1 && !isFolder(first)) {
    const file = await checkFile(first);
    if (options.mode === 'fix') return fixOne(file, options);
    return file.isPlain ? checkOne(file, options) : checkMany([file], [], options);
  }
  if (options.mode === 'fix') throw new FileError('--fix takes one file, and no folder.');
  const found = paths.flatMap((path) => (isFolder(path) ? filesUnder(path, options.examples ? MARKDOWN : ANY_INPUT) : path));
  if (!found.length) throw new FileError('The folder has no file to check, besides any that git ignores.');
  const files: Checked[] = [];
  const unread: Unread[] = [];
  for (const path of new Set(found)) {
    try {
      const file = await checkFile(path);
      const unusable = unusableIn(file);
      if (unusable) throw new FileError(unusable.message);
      files.push(file);
    } catch (error) {
      unread.push({ path, cause: fileErrorOf(error).message, skipped: !paths.includes(path) && isJsonFile(path) });
    }
  }
  return checkMany(files, unread, options);
}
