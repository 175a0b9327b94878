import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

/** A folder imports only from itself and from folders listed before it. */
const LAYERS = [
  'general',
  'problems',
  'openclaw',
  'plugin',
  'normalizer',
  'events',
  'redact',
  'turns/assemble',
  'turns',
  'files',
  'page',
  'relay',
  'store',
  'playwright',
  'cli',
  'ui',
];
const MAY_USE_NODE = ['plugin', 'playwright', 'cli'];

const layerOf = (file) => LAYERS.findIndex((layer) => file.startsWith(`${layer}/`));

test('imports run downwards only', () => {
  const sources = fs
    .readdirSync(import.meta.dirname, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|^testing\//.test(file) && file !== 'index.ts');
  const breaches = sources.flatMap((file) => {
    const text = fs.readFileSync(path.join(import.meta.dirname, file), 'utf8');
    const isAllowed = (name) => {
      if (name.startsWith('node:')) return MAY_USE_NODE.includes(LAYERS[layerOf(file)]);
      if (!name.startsWith('.') || name.endsWith('/package.json')) return true;
      const layer = layerOf(path.join(path.dirname(file), name));
      return layer >= 0 && layer <= layerOf(file);
    };
    // An import inside double quotes is a line of a spec that we write.
    const imported = [...text.matchAll(/(?:from |import\(|import )'([^']+)'(?!;")/g)].map(([, name]) => name);
    return imported.filter((name) => !isAllowed(name)).map((name) => `${file} imports ${name}`);
  });
  expect(sources.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(breaches).toEqual([]);
});
