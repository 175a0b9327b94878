import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

const NEVER = new Set(['.git', 'node_modules']);

function ignoreFileIn(folder: string): IgnoreFile[] {
  const file = path.join(folder, '.gitignore');
  return fs.existsSync(file) ? [{ folder, rules: ignore().add(fs.readFileSync(file, 'utf8')) }] : [];
}

/** Those of the folders above, as far as the repository's root. */
function inheritedBy(folder: string): IgnoreFile[] {
  const parent = path.dirname(folder);
  return parent === folder || fs.existsSync(path.join(folder, '.git')) ? [] : [...inheritedBy(parent), ...ignoreFileIn(parent)];
}

/** As in git, the nearest file that says anything of a path decides. */
function isIgnored(file: string, isFolder: boolean, files: IgnoreFile[]): boolean {
  const verdicts = files.map(({ folder, rules }) =>
    rules.test(path.relative(folder, file).replaceAll(path.sep, '/') + (isFolder ? '/' : '')),
  );
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored === true;
}

function walk(folder: string, above: IgnoreFile[], wanted: RegExp): string[] {
  const files = [...above, ...ignoreFileIn(path.resolve(folder))];
  const entries = fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name.localeCompare(b.name));
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (NEVER.has(entry.name) || isIgnored(path.resolve(file), entry.isDirectory(), files)) return [];
    if (entry.isDirectory()) return walk(file, files, wanted);
    // A link to a folder is not followed, since it can lead round in a circle.
    return wanted.test(entry.name) && fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? file : [];
  });
}

export const isFolder = (name: string): boolean =>
  name !== '-' && fs.statSync(name, { throwIfNoEntry: false })?.isDirectory() === true;

/** The files under a folder that git does not ignore. A folder that is itself ignored was named on purpose. */
export function filesUnder(folder: string, wanted: RegExp): string[] {
  const whole = path.resolve(folder);
  const above = inheritedBy(whole);
  return walk(folder, isIgnored(whole, true, above) ? [] : above, wanted);
}
