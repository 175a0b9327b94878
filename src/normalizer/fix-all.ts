import { placesIn } from './input-places.ts';
import { applyFixes } from './input-text.ts';
import { parseInput } from './parse-input.ts';
import { normalizePlaced } from './read-placed.ts';
import type { Options } from './types.ts';

/** One fix can expose the next problem, but not for ever. */
const MOST_ROUNDS = 10;

/** Text, or JSON that holds some, with every fix made and nothing else changed. */
export function withAllFixes(written: string, options: Options, isJson = false, ignored: string[] = []): string {
  let fixed = written;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const text = fixed;
    const fixes = parseInput(text, isJson).inputs.flatMap((placed) =>
      normalizePlaced(placed, options).problems.flatMap(({ fix, code }) =>
        fix && !ignored.includes(code) ? placesIn(text, placed).edit(fix) : [],
      ),
    );
    if (!fixes.length) break;
    fixed = String(applyFixes(text, fixes));
  }
  return fixed;
}
