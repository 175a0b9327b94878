import fs from 'node:fs';
import path from 'node:path';
import type { Gateway } from './gateway.ts';

export interface Contents {
  /** By their path in the agent's workspace. */
  files?: Record<string, string | Uint8Array>;
  /** The HTML of canvas documents, by id. */
  documents?: Record<string, string>;
}

const isWithin = (folder: string, file: string) => file.startsWith(folder + path.sep);

/** Where a write would land, once the links on the way are followed. */
function realPlaceOf(file: string): string {
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  return found ? fs.realpathSync(file) : path.join(realPlaceOf(path.dirname(file)), path.basename(file));
}

function inside(folder: string, name: string): string {
  const file = realPlaceOf(path.resolve(folder, name));
  if (!isWithin(realPlaceOf(folder), file)) throw new Error(`“${name}” leads out of ${path.basename(folder)}/.`);
  return file;
}

/** Writes files and documents where the gateway looks for them. Returns how to put back what was there. */
export function writeContents(
  { workspace, state }: Pick<Gateway, 'workspace' | 'state'>,
  { files = {}, documents = {} }: Contents,
): () => void {
  const written = new Map(Object.entries(files).map(([name, content]) => [inside(workspace, name), content]));
  for (const [id, html] of Object.entries(documents)) {
    const folder = inside(path.join(state, 'canvas/documents'), id);
    written.set(path.join(folder, 'index.html'), html);
    written.set(path.join(folder, 'manifest.json'), JSON.stringify({ id, localEntrypoint: 'index.html', cspSandbox: 'scripts' }));
  }
  const before = [...written.keys()].map((file) => ({ file, content: fs.existsSync(file) && fs.readFileSync(file) }));
  for (const [file, content] of written) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  return () => {
    for (const { file, content } of before) {
      if (content) fs.writeFileSync(file, content);
      else fs.rmSync(file, { force: true });
    }
  };
}

const NOT_COPIED = new Set(['.git', 'node_modules']);

/** A link within the workspace leads into the copy, and any other to where it led before. */
export function copyWorkspace(from: string, to: string): void {
  const source = fs.realpathSync(from);
  function copyLink(link: string, copy: string): void {
    const target = fs.existsSync(link) ? fs.realpathSync(link) : path.resolve(path.dirname(link), fs.readlinkSync(link));
    fs.symlinkSync(target === source || isWithin(source, target) ? path.join(to, path.relative(source, target)) : target, copy);
  }
  fs.cpSync(source, to, {
    recursive: true,
    filter(file, copy) {
      if (file !== source && NOT_COPIED.has(path.basename(file))) return false;
      const isLink = fs.lstatSync(file).isSymbolicLink();
      if (isLink) copyLink(file, copy);
      return !isLink;
    },
  });
}
