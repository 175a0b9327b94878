import { checkFileSize } from './files/read/bytes.ts';
import { openFile } from './files/read/open-file.ts';
import { type Assumed, assumedOf } from './files/read/own-file.ts';
import { type Report, reportOf } from './files/write/report.ts';

export type { Report, ReportedProblem, ReportedTurn as Turn } from './files/write/report.ts';
export { type FrameOptions, resolveFrame } from './normalizer/frame.ts';
export { normalize } from './normalizer/normalize.ts';
export type { Directive, Message, Normalized, Options, Payload, Preview, Send } from './normalizer/types.ts';
export type { ProblemCode, Severity } from './problems/catalogue.ts';
export type { Edit, Problem, Span } from './problems/problem.ts';
export type { Step } from './turns/receipts/trail.ts';

function bytesOf(file: string): Uint8Array {
  if (/^\s*(?:[{[]|$)|\n/.test(file)) return new TextEncoder().encode(file);
  // Not imported, so that the library still loads in a browser.
  const fs = process.getBuiltinModule('node:fs');
  checkFileSize(fs.statSync(file).size);
  return fs.readFileSync(file);
}

/** What `rich-output inspect --json` prints, for a file's path, text or bytes. Throws an error that names the cause if it cannot be read. */
export function inspect(file: string | Uint8Array, assumed: Assumed = {}): Report {
  return reportOf(openFile(typeof file === 'string' ? bytesOf(file) : file, assumedOf(assumed)));
}
