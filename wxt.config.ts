import { defineConfig } from 'wxt';
import { ignoreListed } from './.config/ignore-listed.ts';
import { noteBundled, writeLicences } from './.config/licences.ts';
import { LOOPBACK, PAGE_SCRIPTS } from './src/relay/sites.ts';

export default defineConfig({
  manifestVersion: 3,
  publicDir: 'assets',
  imports: false,
  zip: { excludeSources: ['e2e/**', 'docs/**'], includeSources: ['**/*', '.npmrc', '.config/**'] },
  hooks: { 'build:done': ({ config }) => writeLicences(config.outDir) },
  vite: () => ({
    // Without this, each page gets a preload polyfill that it does not need.
    // The panel is read from disk, so a warning about download sizes does not apply.
    build: { modulePreload: false, chunkSizeWarningLimit: 2000, rolldownOptions: { external: ['node:fs', 'node:crypto'] } },
    plugins: [ignoreListed('tap.js'), ignoreListed('widget.js'), noteBundled()],
    worker: { format: 'es', plugins: () => [noteBundled()] },
    // secretlint's rules import three of Node's modules, for one rule that is not used.
    resolve: { alias: { 'node:path': 'pathe' } },
  }),
  manifest: ({ browser }) => ({
    name: 'Rich Output Inspector',
    description: 'A DevTools panel that shows what became of each attachment, tag and embed in an OpenClaw reply.',
    permissions: ['storage', 'scripting', 'webRequest'],
    host_permissions: LOOPBACK,
    optional_host_permissions: ['http://*/*', 'https://*/*'],
    // Listed by hand: WXT's content script wrapper announces itself to the page.
    content_scripts: PAGE_SCRIPTS.map(({ file, world, inIframes }) => ({
      js: [file],
      world,
      matches: LOOPBACK,
      run_at: 'document_start',
      ...(inIframes && { all_frames: true, match_origin_as_fallback: true }),
    })),
    content_security_policy: {
      // Firefox's default adds upgrade-insecure-requests, which breaks previews from a plain-http gateway.
      extension_pages: "script-src 'self'; object-src 'self'",
      ...(browser !== 'firefox' && {
        // The preview narrows this for each document, to what the gateway's own sandbox allows it.
        sandbox: "sandbox allow-scripts allow-forms; script-src 'self' 'unsafe-inline' https: http:",
      }),
    },
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: '{6f1c9a52-3b7e-4d08-9a41-c2e5d7b8f310}',
              strict_min_version: '140.0',
              data_collection_permissions: { required: ['none'] },
            },
          },
        }
      : { minimum_chrome_version: '123', sandbox: { pages: ['preview.html'] } }),
  }),
});
