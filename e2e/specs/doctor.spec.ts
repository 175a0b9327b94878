// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads a test's needs from this pattern
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { command } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { installPinned } from '../support/pinned-release.ts';

for (const release of ['2026.9.6', '2026.7.1', '2026.5.7']) {
  test(`doctor finds every verdict right on ${release}${release === '2026.9.6' ? '' : ' @long'}`, async ({}, info) => {
    installPinned(release);
    fs.mkdirSync(info.outputDir, { recursive: true });
    const { stdout, status } = await command(['doctor', '--release', release], { cwd: info.outputDir });
    expect(stdout).toMatch(/^([6-9]|1\d) of \1 verdicts were right/m);
    expect([status, fs.readdirSync(info.outputDir)]).toEqual([0, []]);
  });
}

test('doctor fails, and saves a capture, when a selector is broken @long', async ({}, info) => {
  const copy = info.outputPath('broken');
  for (const name of ['package.json', 'src', '.output/chrome-mv3'])
    fs.cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(copy, 'node_modules'));
  const recorder = path.join(copy, '.output/chrome-mv3/recorder.js');
  fs.writeFileSync(recorder, fs.readFileSync(recorder, 'utf8').replaceAll('img.chat-message-image', 'img.renamed'));

  const { stdout, status } = await command(['doctor'], { cwd: copy, root: copy });
  expect(stdout).toMatch(/✓ Say hello\n✖ Show me a picture\n.*"unknown", not "ok"/);
  expect(status).toBe(1);
  expect((await command(['inspect', path.join(copy, 'rich-output-doctor.json')])).stdout).toContain('unknown/not-drawn');
});
