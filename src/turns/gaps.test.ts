import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openFile } from '../files/read/open-file.ts';
import { fixture, fixturePath } from '../testing/fixtures.ts';
import { claimsAddedByGaps } from '../testing/gaps.ts';

test.each(fs.readdirSync(fixturePath('recordings')))('a gap in %s adds no error or warning', async (name) => {
  expect(await claimsAddedByGaps(openFile(fixture(`recordings/${name}`)), 2026, 60)).toEqual([]);
});
