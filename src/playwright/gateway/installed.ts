import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fieldsOf, parseJson, stringOf } from '../../general/fields.ts';

export interface Installed {
  version: string;
  folder: string;
  /** Where it was found, as the end of a sentence. */
  origin: string;
  /** The versions of Node that it runs on. */
  nodeRange?: string;
}

export function installedIn(folder: string, origin: string): Installed | undefined {
  const file = path.join(folder, 'package.json');
  const { name, version, engines } = fieldsOf(fs.existsSync(file) ? parseJson(fs.readFileSync(file, 'utf8')) : undefined);
  if (name !== 'openclaw' || typeof version !== 'string') return undefined;
  return { version, folder, origin: `${origin} (${folder})`, nodeRange: stringOf(fieldsOf(engines).node) };
}

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => fs.existsSync(file));
}

function inProject(): Installed | undefined {
  const folders = createRequire(path.join(process.cwd(), 'package.json')).resolve.paths('openclaw') ?? [];
  return folders.map((folder) => installedIn(path.join(folder, 'openclaw'), 'from this project')).find(Boolean);
}

/** npm links the command to the package's script. pnpm, and npm on Windows, write a shell script that names it. */
function globalInstall(): Installed | undefined {
  const command = onPath('openclaw');
  if (!command || !fs.statSync(command).isFile()) return undefined;
  const script = fs.realpathSync(command);
  const named = /"(?:\$basedir\/)?([^"\n]*[/\\]openclaw)[/\\][^"\n]*\.m?js"/.exec(
    fs.readFileSync(script, 'utf8').slice(0, 10_000),
  )?.[1];
  const folders = ['.', ...(named ? [named] : [])].map((folder) => path.resolve(path.dirname(script), folder));
  return folders.map((folder) => installedIn(folder, 'from PATH')).find(Boolean);
}

/** The release to use when none is named: that of RICH_OUTPUT_RELEASE. */
export const pinnedRelease = (): string | undefined => process.env.RICH_OUTPUT_RELEASE || undefined;

/** The user's own OpenClaw: the project's, or else the one on PATH. With `release`, only that version counts. */
export function ownOpenClaw(release?: string): Installed | undefined {
  return [inProject(), globalInstall()].find((found) => found && (release ?? found.version) === found.version);
}
