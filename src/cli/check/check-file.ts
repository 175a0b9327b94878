import { decodeText, LARGEST_FILE } from '../../files/read/bytes.ts';
import { FileError } from '../../files/read/file-error.ts';
import { readOwnLines } from '../../files/read/json-lines.ts';
import { placed, placesIn } from '../../normalizer/input-places.ts';
import { LONGEST_TEXT, normalize } from '../../normalizer/normalize.ts';
import { kindOf, parseInput } from '../../normalizer/parse-input.ts';
import type { Normalized, Options } from '../../normalizer/types.ts';
import type { Problem } from '../../problems/problem.ts';
import { readInput } from '../read-input.ts';
import { exampleSamples } from './examples.ts';
import { logSamples } from './log-samples.ts';
import type { Sample } from './sample.ts';

/** A UTF-16 unit takes at most three bytes, and JSON adds escapes. */
const LARGEST_INPUT = LONGEST_TEXT * 4;

export const isJsonFile = (path: string): boolean => /\.json[cl]?$/i.test(path);

export const readText = async (path: string): Promise<string> =>
  decodeText(await readInput(path, /\.(?:jsonl|ndjson|log)\b/i.test(path) ? LARGEST_FILE : LARGEST_INPUT));

export interface Checked {
  path: string;
  text: string;
  /** What it was read as. */
  kind: string;
  /** It is one input, and not a log or a document that holds several. */
  isPlain: boolean;
  results: Normalized[];
  /** Their spans and fixes count in the file. */
  problems: Problem[];
  notes: string[];
}

function samplesIn(
  path: string,
  text: string,
  examples: boolean,
): Pick<Checked, 'kind' | 'isPlain' | 'notes'> & { samples: Sample[] } {
  const lines = readOwnLines(text);
  if (lines) return { kind: lines.form, isPlain: false, notes: lines.notes, samples: logSamples(text, lines) };
  if (examples && !isJsonFile(path)) return { kind: 'examples', isPlain: false, notes: [], samples: exampleSamples(text) };
  const parsed = parseInput(text, isJsonFile(path));
  if (parsed.broken) throw new FileError(`It is not valid JSON for a check: ${parsed.broken}.`);
  return {
    kind: kindOf(parsed.input),
    isPlain: true,
    notes: [],
    samples: [{ input: parsed.input, places: () => placesIn(text, parsed) }],
  };
}

function problemsOf({ places, home, review = (found) => found }: Sample, { problems }: Normalized): Problem[] {
  const reported = problems.flatMap((found) => review(found) ?? []);
  const inFile = reported.length ? places() : undefined;
  return inFile ? reported.map((found) => (found.span ? placed(found, inFile) : { ...found, span: home })) : [];
}

export function checkText(path: string, text: string, options: Options, examples: boolean): Checked {
  const { samples, ...about } = samplesIn(path, text, examples);
  const checked = samples.map((sample) => ({ sample, result: normalize(sample.input, options) }));
  const problems = checked.flatMap(({ sample, result }) => problemsOf(sample, result));
  return { ...about, path, text, results: checked.map(({ result }) => result), problems };
}
