import { FileError } from '../../files/read/file-error.ts';
import { sendLines, tally } from '../../files/write/report-text.ts';
import { type Paint, safeJson } from '../../files/write/terminal.ts';
import { escaped } from '../../general/inert.ts';
import { withDiagramsParsed } from '../../normalizer/diagrams/parsed.ts';
import { withAllFixes } from '../../normalizer/fix-all.ts';
import type { Normalized, Options } from '../../normalizer/types.ts';
import { rulesFor, rulesNotice } from '../../openclaw/releases.ts';
import type { Installed } from '../../playwright/gateway/installed.ts';
import { parseInNode } from '../../playwright/parse-diagram.ts';
import { catalogue } from '../../problems/catalogue.ts';
import { counted, isError, isWarningOrError, type Problem } from '../../problems/problem.ts';
import type { Output } from '../output.ts';
import { fileErrorOf } from '../read-input.ts';
import { annotations } from './annotations.ts';
import { type Checked, checkText, isJsonFile, OtherJsonError, readText } from './check-file.ts';
import { diagnostics, positionsIn } from './diagnostics.ts';
import type { Wanted } from './paths.ts';
import { filesUnder, isFolder } from './paths.ts';
import { isScriptFile } from './scripts.ts';

export interface CheckOptions extends Options {
  mode: 'text' | 'json' | 'fix';
  examples: boolean;
  strict: boolean;
  ignore: string[];
  /** Also print each problem as an annotation for GitHub Actions. */
  annotate: boolean;
  paint: Paint;
  /** The OpenClaw that gave the release, if the user named none. */
  installed?: Installed;
}

const SYNTAX_ONLY = '. This checked syntax only; `rich-output run` tries a reply on a real gateway.';
const MARKDOWN = /\.(?:mdx?|markdown)$/i;
const ANY_INPUT = /\.(?:mdx?|markdown|txt|json[cl]?)$/i;

const nameOf = (path: string) => (path === '-' ? '<stdin>' : path);
const unusableIn = ({ problems, isPlain }: Checked) => isPlain && problems.find(({ code }) => code.startsWith('input/'));
const exitCodeOf = (problems: Problem[], { strict }: CheckOptions) =>
  problems.some(strict ? isWarningOrError : isError) ? 1 : 0;

const reportOn = ({ path, text, problems }: Checked, { paint }: CheckOptions) => diagnostics(nameOf(path), text, problems, paint);
const annotationsOn = (files: Checked[], { annotate }: CheckOptions) =>
  annotate ? files.map(({ path, text, problems }) => annotations(path, text, problems)).join('') : '';

function notesOn(files: Checked[], { release, installed }: CheckOptions): string[] {
  const hasUnchecked = files.some(
    ({ path, problems }) => MARKDOWN.test(path) && problems.some(({ code }) => catalogue[code].example),
  );
  return [
    ...files.flatMap(({ path, notes }) => notes.map((note) => `${nameOf(path)}: ${note}`)),
    ...(hasUnchecked ? ['The examples in code were not checked. Add --examples to check them as replies.'] : []),
    ...(installed ? [`Using OpenClaw ${installed.version} ${installed.origin}. Name another with --release.`] : []),
    ...[(release && rulesNotice(release)) || []].flat(),
  ];
}

const lines = (texts: string[]) => texts.map((text) => `${escaped(text)}\n`).join('');

/** A stored picture is a block that the parser does not hand on. */
const filesIn = ({ attachments, directives }: Normalized) =>
  attachments.length +
  directives.filter(
    (found) =>
      found.kind === 'media' &&
      found.form === 'block' &&
      found.accepted &&
      !attachments.some(({ source }) => source === found.source),
  ).length;

function checkOne(file: Checked, options: CheckOptions): Output {
  const [result] = file.results;
  const unusable = unusableIn(file);
  if (unusable && options.mode !== 'json') throw new FileError(unusable.message);
  const exitCode = unusable ? 2 : exitCodeOf(file.problems, options);
  if (options.mode === 'json' || !result) return { stdout: safeJson(result), exitCode };
  const summary = `${counted(filesIn(result), 'attachment')}, ${counted(result.canvases.length, 'embed')}; ${tally(file.problems)} (${file.kind}, OpenClaw ${result.rules})${SYNTAX_ONLY}`;
  const sends =
    result.sends && options.channel ? `${sendLines(result.sends, options.channel, options.paint).join('\n')}\n\n` : '';
  return {
    stdout: reportOn(file, options) + sends + lines([...notesOn([file], options), summary]),
    annotations: annotationsOn([file], options),
    exitCode,
  };
}

function fixOne(file: Checked, options: CheckOptions): Output {
  const unusable = unusableIn(file);
  if (unusable || !(file.isPlain || file.kind === 'list'))
    throw new FileError(unusable ? unusable.message : '--fix takes a reply, a payload or a message, or a list of them.');
  const fixed = checkText(file.path, withAllFixes(file.text, options, isJsonFile(file.path), options.ignore), options, false);
  const stdout = process.stdout.isTTY ? fixed.text.split(/\r?\n/).map(escaped).join('\n') : fixed.text;
  return { stdout, stderr: reportOn(fixed, options), exitCode: exitCodeOf(fixed.problems, options) };
}

interface Unread {
  path: string;
  cause: string;
  /** It was only found in a folder, where JSON of other kinds is to be expected. With --strict, that has to be valid. */
  skipped: boolean;
}

function checkMany(files: Checked[], unread: Unread[], options: CheckOptions): Output {
  const problems = files.flatMap((file) => file.problems);
  const exitCode = unread.some(({ skipped }) => !skipped) ? 2 : exitCodeOf(problems, options);
  const inputs = files.reduce((sum, { results }) => sum + results.length, 0);
  const { release: rules } = rulesFor(options.release);
  const notes = notesOn(files, options);
  if (options.mode === 'json') {
    const listed = files.map(({ path, kind, text, results, problems: own }) => {
      const positionOf = positionsIn(text);
      const positioned = own.map(({ directive: _, ...found }) => ({ ...found, ...(found.span && positionOf(found.span.start)) }));
      return { path, kind, inputs: results.length, problems: positioned };
    });
    return { stdout: safeJson({ rules, files: listed, unread, notes }), exitCode };
  }
  const summary = [
    `${counted(files.length, 'file')}, ${counted(inputs, options.examples ? 'example' : 'input')}; ${tally(problems)}`,
    unread.length ? `; ${counted(unread.length, 'file')} not read` : '',
    ` (OpenClaw ${rules})${SYNTAX_ONLY}`,
  ].join('');
  return {
    stdout: files.map((file) => reportOn(file, options)).join('') + lines([...notes, summary]),
    annotations: annotationsOn(files, options),
    stderr: lines(
      unread.map(({ path, cause, skipped }) => `rich-output: ${nameOf(path)}${skipped ? ' was skipped' : ''}: ${cause}`),
    ),
    exitCode,
  };
}

export async function check(paths: string[], options: CheckOptions): Promise<Output> {
  async function checkFile(path: string): Promise<Checked> {
    const text = await readText(path);
    return withDiagramsParsed(() => checkText(path, text, options, options.examples), parseInNode);
  }
  const [first = '-'] = paths;
  if (paths.length <= 1 && !isFolder(first)) {
    const file = await checkFile(first);
    if (options.mode === 'fix') return withDiagramsParsed(() => fixOne(file, options), parseInNode);
    return file.isPlain ? checkOne(file, options) : checkMany([file], [], options);
  }
  if (options.mode === 'fix') throw new FileError('--fix takes one file, and no folder.');
  const wanted: Wanted = (file, isInSkill) =>
    options.examples ? MARKDOWN.test(file) || (isInSkill && isScriptFile(file)) : ANY_INPUT.test(file);
  const listings = paths.map((path) => (isFolder(path) ? filesUnder(path, wanted) : { files: [path], unread: [] }));
  const found = listings.flatMap((listing) => listing.files);
  const unread: Unread[] = listings.flatMap((listing) =>
    listing.unread.map(({ path, error }) => ({ path, cause: fileErrorOf(error).message, skipped: false })),
  );
  if (!found.length && !unread.length) throw new FileError('The folder has no file to check, besides any that git ignores.');
  const files: Checked[] = [];
  for (const path of new Set(found)) {
    try {
      const file = await checkFile(path);
      const unusable = unusableIn(file);
      if (unusable) throw new (unusable.code === 'input/too-large' ? FileError : OtherJsonError)(unusable.message);
      files.push(file);
    } catch (error) {
      const maySkip = !paths.includes(path) && isJsonFile(path) && (error instanceof OtherJsonError || !options.strict);
      unread.push({ path, cause: fileErrorOf(error).message, skipped: maySkip });
    }
  }
  return checkMany(files, unread, options);
}
