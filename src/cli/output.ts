import fs from 'node:fs';
import { escaped, withoutRunnerCommands } from '../general/inert.ts';

export interface Output {
  stdout?: string;
  stderr?: string;
  /** Our own commands for GitHub Actions. All other output is kept from looking like one. */
  annotations?: string;
  /** 0: no error-level problem. 1: at least one. 2: unusable input. */
  exitCode: 0 | 1 | 2;
}

export const refuse = (message: string): Output => ({ stderr: `rich-output: ${escaped(message)}\n`, exitCode: 2 });

/** Output that is redirected to a file never reaches a runner, and stays exact. */
export function printTo(stream: NodeJS.WriteStream & { fd: number }, text: string): void {
  const reachesRunner = process.env.GITHUB_ACTIONS === 'true' && !fs.fstatSync(stream.fd).isFile();
  stream.write(reachesRunner ? withoutRunnerCommands(text) : text);
}
