import { defineConfig } from 'vite';

/** Builds the library and the command. Their dependencies stay outside the bundle. */
export default defineConfig({
  publicDir: false,
  // Its package asks for a newer Node than ours does, though its rules need none.
  ssr: { noExternal: ['@secretlint/secretlint-rule-preset-recommend'] },
  build: {
    license: { fileName: 'licenses.md' },
    ssr: true,
    target: 'node20',
    outDir: '.output/lib',
    rolldownOptions: {
      input: { index: 'src/index.ts', playwright: 'src/playwright/index.ts', cli: 'src/cli/main.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
