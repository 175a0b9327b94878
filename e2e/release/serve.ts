import fs from 'node:fs';
import { registerHooks } from 'node:module';
import { pathToFileURL } from 'node:url';

const sources = new Map();

registerHooks({
  load: (url, context, next) =>
    sources.has(url) ? { format: 'module', source: sources.get(url), shortCircuit: true } : next(url, context),
});

export const urlOf = (file) => `${pathToFileURL(fs.realpathSync(file))}?changed`;

/** Has Node import a file of a release with another text. Nothing is written to disk. */
export function serve(file, source) {
  sources.set(urlOf(file), source);
  return urlOf(file);
}
