import { defineConfig } from 'vite';

/** Builds the library and the command. Their dependencies stay outside the bundle. */
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: '.output/lib',
    rolldownOptions: {
      input: { index: 'src/normalizer/index.ts', cli: 'src/cli/main.ts' },
      output: { chunkFileNames: 'shared.js' },
    },
  },
});
