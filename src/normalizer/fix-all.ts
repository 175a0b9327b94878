import { placesIn } from './input-places.ts';
import { applyFixes } from './input-text.ts';
import { normalize } from './normalize.ts';
import { parseInput } from './parse-input.ts';
import type { Options } from './types.ts';

/** One fix can expose the next problem, but not for ever. */
const MOST_ROUNDS = 10;

/** Text, or JSON that holds some, with every fix made and nothing else changed. */
export function withAllFixes(written: string, options: Options, isJson = false): string {
  let mended = written;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const parsed = parseInput(mended, isJson);
    const fixes = normalize(parsed.input, options).problems.flatMap(({ fix }) => fix ?? []);
    if (!fixes.length) break;
    mended = String(applyFixes(mended, fixes.map(placesIn(mended, parsed).edit)));
  }
  return mended;
}
