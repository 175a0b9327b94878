import fs from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import project from '../package.json' with { type: 'json' };

const manifests: Plugin = {
  name: 'manifests',
  generateBundle() {
    for (const fileName of ['package.json', 'openclaw.plugin.json']) {
      const manifest = JSON.parse(fs.readFileSync(`src/plugin/${fileName}`, 'utf8'));
      this.emitFile({ type: 'asset', fileName, source: JSON.stringify({ ...manifest, version: project.version }, null, 2) });
    }
  },
};

/** Builds the gateway plugin as one readable file with no dependencies. */
export default defineConfig({
  publicDir: false,
  plugins: [manifests],
  build: { ssr: 'src/plugin/index.ts', target: 'node20', outDir: '.output/plugin' },
});
