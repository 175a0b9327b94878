import { decodeText, LARGEST_FILE } from '../../files/read/bytes.ts';
import { FileError } from '../../files/read/file-error.ts';
import { refuseGatewayLog } from '../../files/read/gateway-log.ts';
import { readOwnLines } from '../../files/read/json-lines.ts';
import { fieldsOf } from '../../general/fields.ts';
import { withChannelOptions } from '../../normalizer/channels/channel-rules.ts';
import { placed, placesIn } from '../../normalizer/input-places.ts';
import { LONGEST_TEXT } from '../../normalizer/normalize.ts';
import { parseInput } from '../../normalizer/parse-input.ts';
import { normalizePlaced } from '../../normalizer/read-placed.ts';
import { shapeOfInput } from '../../normalizer/structured.ts';
import type { Normalized, Options } from '../../normalizer/types.ts';
import type { Problem } from '../../problems/problem.ts';
import { readInput } from '../read-input.ts';
import { exampleSamples, isOptedOut } from './examples.ts';
import { hiderOf, logSamples } from './log-samples.ts';
import type { Sample } from './sample.ts';
import { isScript, printedLines } from './scripts.ts';

/** A UTF-16 unit takes at most three bytes, and JSON adds escapes. */
const LARGEST_INPUT = LONGEST_TEXT * 4;

export const isJsonFile = (path: string): boolean => /\.json[cl]?$/i.test(path);

export const readText = async (path: string): Promise<string> =>
  decodeText(await readInput(path, /\.(?:jsonl|ndjson|log)\b/i.test(path) ? LARGEST_FILE : LARGEST_INPUT));

/** Valid JSON that is not meant as a reply, such as a package.json. */
export class OtherJsonError extends FileError {}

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
  options: Options,
  examples: boolean,
): Pick<Checked, 'kind' | 'isPlain' | 'notes'> & { samples: Sample[]; hide?(text: string): string } {
  const lines = readOwnLines(text);
  if (lines)
    return {
      kind: lines.form,
      isPlain: false,
      notes: lines.notes,
      samples: logSamples(text, lines, withChannelOptions(options).surface === 'channel'),
      hide: hiderOf(text, lines),
    };
  if (!examples) refuseGatewayLog(text);
  if (examples && !isJsonFile(path))
    return { kind: 'examples', isPlain: false, notes: [], samples: isScript(path, text) ? [] : exampleSamples(text) };
  const parsed = parseInput(text, isJsonFile(path));
  if (parsed.broken) throw new FileError(`The file is not valid JSON, or not JSON that can be checked: ${parsed.broken}.`);
  const samples = parsed.inputs.map((each) => ({ ...each, places: () => placesIn(text, each) }));
  if (
    parsed.kind === 'list' &&
    samples.some(({ input }) => typeof input !== 'string' && shapeOfInput(fieldsOf(input)) === 'unknown')
  )
    throw new OtherJsonError('It is a list, but not of messages, payloads, frames or tool calls.');
  const notes = parsed.kind === 'frame without a reply' ? ['This frame holds no reply.'] : [];
  return { kind: parsed.kind, isPlain: parsed.kind !== 'list' && samples.length > 0, notes, samples };
}

function problemsOf({ places, home, review = (found) => found }: Sample, { problems }: Normalized): Problem[] {
  const reported = problems.flatMap((found) => review(found) ?? []);
  const inFile = reported.length ? places() : undefined;
  return inFile ? reported.map((found) => (found.span ? placed(found, inFile) : { ...found, span: home })) : [];
}

const isReported = ({ code }: Problem, { ignore }: { ignore?: string[] }) => !ignore?.includes(code);

function readSample({ input, path = [], unfinished, channel }: Sample, options: Options & { ignore?: string[] }): Normalized {
  const result = normalizePlaced({ input, path, unfinished }, { ...options, channel: channel ?? options.channel });
  return { ...result, problems: result.problems.filter((found) => isReported(found, options)) };
}

export function checkText(path: string, text: string, options: Options & { ignore?: string[] }, examples: boolean): Checked {
  const { samples, hide = String, ...about } = samplesIn(path, text, options, examples);
  const checked = samples.map((sample) => ({
    sample,
    result: readSample(sample, options),
  }));
  const problems = checked
    .flatMap(({ sample, result }) => problemsOf(sample, result))
    .concat(
      about.kind === 'examples'
        ? printedLines(text).filter((found) => isReported(found, options) && !isOptedOut(text, found.span?.start ?? 0))
        : [],
    )
    .map((found) => ({ ...found, message: hide(found.message) }));
  return { ...about, path, text: problems.length ? hide(text) : text, results: checked.map(({ result }) => result), problems };
}
