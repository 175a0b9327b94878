import path from 'node:path';
import { defineConfig } from '@playwright/test';
import { BROWSER_ARGS } from './support/browser.ts';
import { CACHE } from './support/paths.ts';

/**
 * Specs that need the same gateway settings share a project, so that their gateway starts once.
 * `npm test` runs `main`. `.ci/run` adds the `wide` projects, less the tests tagged @long. `npm run test:release` runs all.
 */
const OTHER_PROJECTS = {
  'wide-panel': 'compliance export faults feel firefox fixtures guards journey list look playground preview reloads sites ticks',
  'wide-tools': 'commands kinds tools widgets',
  'wide-channels': 'receipts',
  'wide-own-gateway': 'dev doctor own-files readme-example',
  'release-tools': 'healthy remedies truth',
  'release-channels': 'plugin telegram telegram-oracle',
  'release-own-gateway': 'asking findings https official-apps older-releases pinned release reveal',
  'release-installs': 'package',
};
const files = (names) => names.split(' ').map((name) => `**/${name}.spec.ts`);

export default defineConfig({
  testDir: 'specs',
  outputDir: path.join(CACHE, 'test-results'),
  globalSetup: './support/global-setup.ts',
  // One gateway and one browser already fill two cores.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: Number(process.env.EXPECT_TIMEOUT ?? 45_000) },
  forbidOnly: true,
  // The list reporter truncates attachments, and a failed test's gateway log is deleted with its gateway.
  reporter: [['list'], ['html', { outputFolder: path.join(CACHE, 'test-report'), open: 'never' }]],
  use: { actionTimeout: 60_000, launchOptions: { args: BROWSER_ARGS } },
  projects: [
    { name: 'main', testIgnore: files(Object.values(OTHER_PROJECTS).join(' ')) },
    ...Object.entries(OTHER_PROJECTS).map(([name, specs]) => ({ name, testMatch: files(specs) })),
  ],
});
