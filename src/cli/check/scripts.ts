import fs from 'node:fs';
import path from 'node:path';
import { type Problem, problem } from '../../problems/problem.ts';

const SCRIPT_NAME = /\.(?:py|[cm]?[jt]s|(?:ba|z)?sh|rb|pl|ps1)$/i;
const SHEBANG = '#!';

export const isScript = (name: string, text: string): boolean => SCRIPT_NAME.test(name) || text.startsWith(SHEBANG);

/** A file with no extension may be a large program, so only its first bytes are read. */
export function isScriptFile(file: string): boolean {
  if (path.extname(file)) return SCRIPT_NAME.test(file);
  const [opening, handle] = [Buffer.alloc(SHEBANG.length), fs.openSync(file, 'r')];
  try {
    fs.readSync(handle, opening);
  } finally {
    fs.closeSync(handle);
  }
  return opening.toString() === SHEBANG;
}

const PRINTING =
  /\b(?:print(?:f|ln)?|echo|puts|console\.log|stdout\.write|Write-(?:Output|Host))\b[ (]{1,4}(?:-\w )?(?:f?["'`](?:\\n)?)?(?=MEDIA:)/g;

/** The places where a script, or an example of one, prints a MEDIA: line. */
export const printedLines = (text: string): Problem[] =>
  [...text.matchAll(PRINTING)].map(({ index, 0: opening }) => ({
    ...problem('media/printed-by-script', 'This prints a MEDIA: line.', 'It works only if the model repeats the line.'),
    span: { start: index + opening.length, end: index + opening.length + 'MEDIA:'.length },
  }));
