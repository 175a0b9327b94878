import fs from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const bundled = new Set<string>();

/** Notes each package that has code in a bundle. Vite's own list covers one build, and the extension has many, and workers too. */
export const noteBundled = (): Plugin => ({
  name: 'note-bundled',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
    for (const id of ids) {
      const folder = PACKAGE.exec(id.replace(/^\0/, '').replaceAll('\\', '/'))?.[0];
      if (folder) bundled.add(folder);
    }
  },
});

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = fs.readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
  return [
    `## ${name} ${version} (${license})`,
    ...files.sort().map((file) => fs.readFileSync(path.join(folder, file), 'utf8').trim()),
  ].join('\n\n');
}

/** Writes our own licence, and those of all that was bundled. */
export function writeLicences(outDir: string): void {
  const notices = [...new Set([...bundled].map(noticeOf))].sort();
  fs.copyFileSync('LICENSE', path.join(outDir, 'LICENSE'));
  fs.writeFileSync(path.join(outDir, 'licenses.md'), `${['# Licences of bundled packages', ...notices].join('\n\n')}\n`);
}
