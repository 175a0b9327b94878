import fs from 'node:fs';
import path from 'node:path';

export const fixturePath = (name) => path.join(import.meta.dirname, 'fixtures', name);
export const fixture = (name) => fs.readFileSync(fixturePath(name));
export const jsonLines = (name) =>
  fixture(name)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
