import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    dir: 'src',
    testTimeout: 120_000,
    maxWorkers: '100%',
    // Whatever OpenClaw is installed on the machine, the tests expect this one's rules.
    env: { RICH_OUTPUT_RELEASE: '2026.9.6' },
  },
});
