import fs from 'node:fs';
import path from 'node:path';
import type { Gateway } from './gateway.ts';

export interface Contents {
  /** By their path in the agent's workspace. */
  files?: Record<string, string | Uint8Array>;
  /** The HTML of canvas documents, by id. */
  documents?: Record<string, string>;
}

function inside(folder: string, name: string): string {
  const file = path.resolve(folder, name);
  if (!file.startsWith(folder + path.sep)) throw new Error(`“${name}” leads out of ${path.basename(folder)}/.`);
  return file;
}

/** Writes files and documents where the gateway looks for them. Returns how to remove them again. */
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
  for (const [file, content] of written) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  return () => {
    for (const file of written.keys()) fs.rmSync(file, { force: true });
  };
}

const NOT_COPIED = new Set(['.git', 'node_modules']);

export function copyWorkspace(from: string, to: string): void {
  const source = fs.realpathSync(from);
  fs.cpSync(source, to, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (file) => file === source || !NOT_COPIED.has(path.basename(file)),
  });
}
