import { defineConfig } from 'vite';
import project from '../package.json' with { type: 'json' };

/** Builds the library and the command. Their dependencies stay outside the bundle. */
export default defineConfig({
  publicDir: false,
  // What is no dependency is bundled: secretlint's rules, whose package asks for a newer Node than ours does, and
  // Mermaid's parser, whose package is over 100 MB.
  ssr: { noExternal: true, external: Object.keys({ ...project.dependencies, ...project.peerDependencies }) },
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
