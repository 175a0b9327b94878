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

export interface Listing {
  files: string[];
  /** What could not be looked into. */
  unread: { path: string; error: unknown }[];
}

/** A script counts only inside a skill. */
export type Wanted = (file: string, isInSkill: boolean) => boolean;

/** `seen` holds the real path of each folder so far, since a link can lead round in a circle. */
function walk(folder: string, above: IgnoreFile[], wanted: Wanted, inSkill: boolean, seen: Set<string>, listing: Listing): void {
  const real = fs.realpathSync(folder);
  if (seen.has(real)) return;
  seen.add(real);
  const ignores = [...above, ...ignoreFileIn(path.resolve(folder))];
  const entries = fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name.localeCompare(b.name));
  const isInSkill = inSkill || entries.some(({ name }) => name === 'SKILL.md');
  for (const entry of entries) {
    const file = path.join(folder, entry.name);
    if (NEVER.has(entry.name) || isIgnored(path.resolve(file), entry.isDirectory(), ignores)) continue;
    try {
      const found = entry.isSymbolicLink() ? fs.statSync(file) : entry;
      if (found.isDirectory()) walk(file, ignores, wanted, isInSkill, seen, listing);
      else if (found.isFile() && wanted(file, isInSkill)) listing.files.push(file);
    } catch (error) {
      listing.unread.push({ path: file, error });
    }
  }
}

/** What cannot be looked at is left to the reading of it, which names the cause. */
export function isFolder(name: string): boolean {
  try {
    return name !== '-' && fs.statSync(name).isDirectory();
  } catch {
    return false;
  }
}

/** The files under a folder that git does not ignore. A folder that is itself ignored was named on purpose. */
export function filesUnder(folder: string, wanted: Wanted): Listing {
  const listing: Listing = { files: [], unread: [] };
  try {
    const whole = path.resolve(folder);
    const above = inheritedBy(whole);
    walk(folder, isIgnored(whole, true, above) ? [] : above, wanted, false, new Set(), listing);
  } catch (error) {
    listing.unread.push({ path: folder, error });
  }
  return listing;
}
