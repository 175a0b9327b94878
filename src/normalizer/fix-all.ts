import { applyFixes } from './input-text.ts';
import { normalize } from './normalize.ts';
import type { Input, Options } from './types.ts';

/** One fix can expose the next problem, but not for ever. */
const MOST_ROUNDS = 10;

export function withAllFixes(input: Input, options: Options): Input {
  let mended = input;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const fixes = normalize(mended, options).problems.flatMap(({ fix }) => fix ?? []);
    if (!fixes.length) break;
    mended = applyFixes(mended, fixes);
  }
  return mended;
}
