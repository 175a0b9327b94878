import { JSONParser, TokenType } from '@streamparser/json';
import { matchAt } from '../../normalizer/scan.ts';
import { notUtf8 } from './bytes.ts';
import { FileError } from './file-error.ts';

/** Chrome nests a HAR's initiator stacks once per asynchronous call, so real files go some hundreds deep. */
const DEEPEST_FILE = 2000;

const tooDeep = () => new FileError(`The file nests deeper than the limit of ${DEEPEST_FILE.toLocaleString('en')} levels.`);
const cutShort = () => new FileError('The file is cut short: its JSON does not end. Save or copy it again.');

/** A parser's own message can quote the file, secrets included. */
function invalid(place: string | undefined): FileError {
  return new FileError(`The file is not valid JSON${place ? ` (${place})` : ''}.`);
}

/** Bounded, because a regular expression's stack grows with each repeat. */
const STRING_STRETCH = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;

/** Checks the nesting before any of it is built, and says whether every bracket and string is closed. */
function isClosed(text: string): boolean {
  const marks = /["[\]{}]/g;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] !== '"') depth += mark[0] === '[' || mark[0] === '{' ? 1 : -1;
    else {
      let end = mark.index + 1;
      do end += matchAt(STRING_STRETCH, text, end)?.[0].length ?? 0;
      while (text[end] === '\\' && end + 1 < text.length);
      if (text[end] !== '"') return false;
      marks.lastIndex = end + 1;
    }
    if (depth > DEEPEST_FILE) throw tooDeep();
  }
  return depth <= 0;
}

export function parseWhole(text: string): unknown {
  if (!text.trim()) throw new FileError('The file is empty.');
  if (!/^\s*[{[]/.test(text))
    throw new FileError('The file is not JSON, so it is not a HAR file, a capture, a transcript or a raw-stream log.');
  if (!isClosed(text)) throw cutShort();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(/line \d+ column \d+|position \d+/.exec(String(error))?.[0]);
  }
}

const NESTING: Partial<Record<TokenType, number>> = {
  [TokenType.LEFT_BRACE]: 1,
  [TokenType.LEFT_BRACKET]: 1,
  [TokenType.RIGHT_BRACE]: -1,
  [TokenType.RIGHT_BRACKET]: -1,
};

/** Hands over each value at a path as it is read, so that the whole text is never held. */
export function parseStreaming(chunks: Iterable<Uint8Array>, path: string, take: (value: unknown) => void): void {
  const parser = new JSONParser({ paths: [path], keepStack: false, stringBufferSize: 65_536 });
  let depth = 0;
  let position = 0;
  parser.onToken = ({ token, offset }) => {
    depth += NESTING[token] ?? 0;
    position = offset;
    if (depth > DEEPEST_FILE) throw tooDeep();
  };
  parser.onValue = ({ value }) => take(value);
  try {
    for (const chunk of chunks) parser.write(chunk);
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw error instanceof TypeError ? notUtf8() : invalid(`after byte ${position}`);
  }
  if (!parser.isEnded) throw cutShort();
}
