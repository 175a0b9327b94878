import path from 'node:path';
import { defineConfig } from '@playwright/test';
import { BROWSER_ARGS } from './support/browser.ts';
import { CACHE } from './support/paths.ts';

export default defineConfig({
  testDir: 'specs',
  outputDir: path.join(CACHE, 'test-results'),
  globalSetup: './support/global-setup.ts',
  // One gateway and one browser already fill two cores.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: Number(process.env.EXPECT_TIMEOUT ?? 45_000) },
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: { args: BROWSER_ARGS } },
  projects: [
    { name: 'main', testIgnore: ['older-releases.spec.ts', 'package.spec.ts'] },
    { name: 'older', testMatch: 'older-releases.spec.ts' },
    { name: 'package', testMatch: 'package.spec.ts' },
  ],
});
