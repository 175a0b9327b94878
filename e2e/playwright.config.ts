import path from 'node:path';
import { defineConfig } from '@playwright/test';
import { BROWSER_ARGS } from './support/browser.ts';
import { CACHE } from './support/paths.ts';

/** These run apart, to keep `npm test` short. `.ci/run` leaves out `slow`, `release` and `remedies`, which take the longest. */
const OTHER_PROJECTS = {
  wide: [
    'asking',
    'compliance',
    'export',
    'faults',
    'feel',
    'firefox',
    'fixes',
    'fixtures',
    'guards',
    'healthy',
    'journey',
    'kinds',
    'list',
    'look',
    'playground',
    'plugin',
    'receipts',
    'preview',
    'reloads',
    'sites',
    'telegram',
    'telegram-oracle',
    'ticks',
    'tools',
    'truth',
    'widgets',
  ],
  slow: ['commands', 'dev', 'doctor', 'findings', 'https', 'own-files', 'pinned', 'readme-example', 'reveal'],
  apps: ['official-apps'],
  older: ['older-releases'],
  package: ['package'],
  release: ['release'],
  remedies: ['remedies'],
};
const files = (names) => names.map((name) => `**/${name}.spec.ts`);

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
  use: { actionTimeout: 60_000, launchOptions: { args: BROWSER_ARGS } },
  projects: [
    { name: 'main', testIgnore: files(Object.values(OTHER_PROJECTS).flat()) },
    ...Object.entries(OTHER_PROJECTS).map(([name, specs]) => ({ name, testMatch: files(specs) })),
  ],
});
