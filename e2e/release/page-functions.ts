import fs from 'node:fs';
import path from 'node:path';
import { Bundle } from './bundle.ts';
import { scriptsIn } from './gateway-functions.ts';
import { serve, urlOf } from './serve.ts';

/** A minified function has no name. Each is the one top-level function that holds its words, in a file that holds the first. */
const WANTED = {
  normalizeMessage: ['replyTarget', 'replyTarget', 'senderLabel', 'timestamp', 'audioAsVoice'],
  frameUrl: ['__openclaw__/cap', '.username=', '.password=', '.host=', '.pathname='],
  sandbox: ['__openclaw__/cap', 'allow-scripts allow-same-origin', 'strict'],
};

const parts = new Map();

/** A bundle, and what is needed of it. Importing one whole would touch the DOM. */
function partOf(file) {
  if (!parts.has(file))
    parts.set(file, { bundle: new Bundle(file), needed: new Set(), exported: new Set(), run: new Set(), roots: {} });
  return parts.get(file);
}

function findRoot(files, key, [mark, ...words]) {
  const holdsAll = (text) => words.every((word) => text.includes(word));
  const candidates = files
    .filter(({ text }) => text.includes(mark) && holdsAll(text))
    .flatMap(({ file }) =>
      partOf(file)
        .bundle.declarations.filter(({ name, source }) => name && holdsAll(source))
        .map(({ name }) => ({ file, name })),
    );
  if (candidates.length !== 1)
    throw new Error(`This release’s page has ${candidates.length} candidates for ${key}. Update e2e/release/page-functions.ts.`);
  return candidates[0];
}

function isInitializer({ bundle }, name) {
  const from = bundle.imports.get(name);
  return from ? isInitializer(partOf(from.file), partOf(from.file).bundle.exports.get(from.name)) : bundle.isInitializer(name);
}

const initializersCalledBy = (part, name) =>
  [...part.bundle.declared.get(name).uses].filter((used) => used !== name && isInitializer(part, used));

function need(part, name) {
  const { bundle, needed, run } = part;
  if (needed.has(name)) return;
  needed.add(name);
  const from = bundle.imports.get(name);
  if (from) {
    const other = partOf(from.file);
    other.exported.add(from.name);
    return need(other, other.bundle.exports.get(from.name));
  }
  const initializer = bundle.initializerOf.get(name);
  for (const used of initializer === name ? initializersCalledBy(part, name) : bundle.declared.get(name).uses) need(part, used);
  if (!initializer || initializer === name) return;
  run.add(initializer);
  for (const used of bundle.declared.get(initializer).uses) need(part, used);
}

/** An initializer whose variables are not read keeps only its calls of others. */
function sourceOf(part, { name, source }) {
  if (!part.bundle.isInitializer(name) || part.run.has(name)) return source;
  const calls = initializersCalledBy(part, name).map((called) => `${called}();`);
  return `function ${name}() { ${name} = () => {}; ${calls.join('')} }`;
}

function moduleOf(part) {
  const { bundle, needed, exported, run, roots } = part;
  const kept = new Set([...needed].map((name) => bundle.declared.get(name)));
  const imports = [...bundle.imports].filter(([local]) => needed.has(local));
  return [
    ...imports.map(([local, { file, name }]) => `import { ${name} as ${local} } from ${JSON.stringify(urlOf(file))};`),
    ...bundle.declarations.filter((declaration) => kept.has(declaration)).map((declaration) => sourceOf(part, declaration)),
    ...[...exported].map((name) => `export { ${bundle.exports.get(name)} as ${name} };`),
    `export const initializers = [${[...run]}];`,
    `export const wanted = { ${Object.entries(roots).map((root) => root.join(': '))} };`,
  ].join('\n');
}

/** The Control UI's own parsing functions, cut out of its bundles. */
export async function pageFunctions(dist) {
  const files = scriptsIn(path.join(dist, 'control-ui/assets')).map((file) => ({ file, text: fs.readFileSync(file, 'utf8') }));
  for (const [key, words] of Object.entries(WANTED)) {
    const { file, name } = findRoot(files, key, words);
    partOf(file).roots[key] = name;
    need(partOf(file), name);
  }
  const urls = [...parts.values()].filter(({ needed }) => needed.size).map((part) => serve(part.bundle.file, moduleOf(part)));
  const modules = await Promise.all(urls.map((url) => import(url)));
  // Its Markdown parser decodes entities through an element. They cannot move code, which is all that is asked of it.
  const element = () => Object.defineProperty({}, 'textContent', { get: () => '' });
  globalThis.document = { createElement: element };
  for (const { initializers } of modules) for (const initialize of initializers) initialize();
  delete globalThis.document;
  return Object.assign({}, ...modules.map(({ wanted }) => wanted));
}
