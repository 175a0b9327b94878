import { spawn } from 'node:child_process';
import fs from 'node:fs';

const REMOVAL = { recursive: true, force: true, maxRetries: 5 };

/**
 * The janitor reads the id of a process group, and acts when its input closes, which it does however its owner ends. A
 * browser goes on writing for a moment after that, so the folder is removed twice. It is text so that it needs no file.
 */
const JANITOR = `
let group = 0;
const remove = () => require('node:fs').rmSync(process.argv[1], ${JSON.stringify(REMOVAL)});
require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => (group = Number(line)))
  .on('close', () => {
    try { if (group) process.kill(process.platform === 'win32' ? group : -group, 'SIGKILL'); } catch {}
    setTimeout(remove, 2000);
    try { remove(); } catch {}
  });`;

export interface TemporaryFolder {
  path: string;
  /** Names the process group that works in it, and that has to go with it. */
  adopt(group: number | undefined): void;
  remove(): void;
}

/** A new folder that is removed even if this process is killed. */
export function temporaryFolder(prefix: string): TemporaryFolder {
  const path = fs.realpathSync(fs.mkdtempSync(prefix));
  const janitor = spawn(process.execPath, ['-e', JANITOR, path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: {},
  });
  janitor.unref();
  janitor.stdin.on('error', () => {});
  return {
    path,
    adopt: (group) => janitor.stdin.write(`${group ?? 0}\n`),
    remove() {
      fs.rmSync(path, REMOVAL);
      janitor.kill();
    },
  };
}
