import { isFields, parseJson } from '../../general/fields.ts';
import { DEEPEST_JSON, isTooDeep } from '../../general/json.ts';
import { type Entry, entryOf, type OwnFile, ownFileOf } from '../../openclaw/own-files.ts';
import { TrajectoryReader } from '../../openclaw/trajectory.ts';
import type { Span } from '../../problems/problem.ts';
import { counted } from '../../problems/problem.ts';
import { FileError } from './file-error.ts';

export interface OwnLines {
  form: OwnFile;
  /** Each with its line's place in the text. */
  entries: (Entry & { line: Span })[];
  notes: string[];
}

const NAMES = { transcript: 'a transcript', 'raw-stream': 'a raw-stream log', trajectory: 'a trajectory' };
/** A log that was cut with `tail -c` opens in the middle of a line. */
const TELLING_LINES = 2;

function* linesOf(text: string): Generator<Span & { number: number; text: string }> {
  let number = 0;
  for (const { index, 1: line = '' } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (line.trim()) yield { start: index, end: index + line.length, number, text: line };
  }
}

function formOf(text: string): OwnFile | undefined {
  let seen = 0;
  for (const line of linesOf(text)) {
    const form = line.text.trimStart().startsWith('{') && ownFileOf(parseJson(line.text));
    if (form) return form;
    // A pretty-printed document or a reply in prose is no log with a cut opening.
    if (++seen === TELLING_LINES || !line.text.trimEnd().endsWith('}') || line.text.startsWith('{"format"')) break;
  }
  return undefined;
}

/** The lines of a stored transcript or a raw-stream log, or nothing if the text is neither. */
export function readOwnLines(text: string): OwnLines | undefined {
  const form = formOf(text);
  if (!form) return undefined;
  const lines = [...linesOf(text)];
  const read: OwnLines = { form, entries: [], notes: [] };
  const trajectory = new TrajectoryReader();
  for (const [index, { text: written, number, start, end }] of lines.entries()) {
    const json = parseJson(written);
    if (isTooDeep(json)) throw new FileError(`Line ${number} nests deeper than the limit of ${DEEPEST_JSON} levels.`);
    const entry = isFields(json) && (form === 'trajectory' ? trajectory.read(json) : entryOf(json, form));
    if (entry) read.entries.push(...[entry].flat().map((each) => ({ ...each, line: { start, end } })));
    else if (json === undefined && index === lines.length - 1)
      read.notes.push(`The last line (${number}) is unfinished, as when it is still being written, and was left out.`);
    else if (json === undefined && index === 0) read.notes.push('The first line lacks its start, and was left out.');
    else
      throw new FileError(
        `The file is ${NAMES[form]}, but line ${number} is not ${json === undefined ? 'valid JSON' : 'an entry of one'}.`,
      );
  }
  if (trajectory.cut)
    read.notes.push(`The gateway left ${counted(trajectory.cut, 'run')} out of this file, for being too large.`);
  return read;
}
