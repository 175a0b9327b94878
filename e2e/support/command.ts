import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from './paths.ts';

/** Starts `rich-output` with no display. */
export function spawnCommand(args, { env, cwd, root = ROOT } = {}) {
  return spawn(process.execPath, [`${root}/src/cli/main.ts`, ...args], {
    cwd,
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', ...env },
  });
}

export function start(args, options) {
  const child = spawnCommand(args, options);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { child, ended: ended.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
}

export const command = (...args) => start(...args).ended;

/** Writes a file into a test's output folder, and gives its path. */
export function written(info, name, content) {
  fs.mkdirSync(path.dirname(info.outputPath(name)), { recursive: true });
  fs.writeFileSync(info.outputPath(name), content);
  return info.outputPath(name);
}
