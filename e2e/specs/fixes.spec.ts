import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import * as fc from 'fast-check';
import { withAllFixes } from '../../src/normalizer/fix-all.ts';
import { damagedReplies, wordsIn } from '../../src/testing/damaged-replies.ts';
import { ROOT } from '../support/paths.ts';
import { installPinned } from '../support/pinned-release.ts';

function realReadingsOf(texts) {
  const args = [path.join(ROOT, 'e2e/release/read-texts.ts'), installPinned('2026.9.6')];
  const readings = JSON.parse(execFileSync(process.execPath, args, { input: JSON.stringify(texts), encoding: 'utf8' }));
  return readings.map((each) => each.map(({ text, ...directives }) => ({ ...directives, words: wordsIn(text) })));
}

test('OpenClaw’s own parsers read a fixed reply as they read the healthy one', async () => {
  const replies = await fc.sample(damagedReplies, { seed: 2026, numRuns: 300 });
  const readings = realReadingsOf(replies.flatMap(({ healthy, damaged }) => [healthy, withAllFixes(damaged, {})]));
  for (const [index, { damaged }] of replies.entries()) expect(readings[index * 2 + 1], damaged).toEqual(readings[index * 2]);
});
