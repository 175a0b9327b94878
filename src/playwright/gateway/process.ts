import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { until } from '../wait.ts';
import type { Installed } from './find-openclaw.ts';

const LONGEST_START = 240_000;
const LONGEST_OUTPUT = 4000;

/** One `openclaw gateway run`, in a process group of its own, since it starts children. */
export class GatewayProcess {
  readonly #child: ChildProcess;
  readonly #version: string;
  #output = '';

  constructor({ folder, version }: Installed, home: string, env: NodeJS.ProcessEnv) {
    this.#version = version;
    this.#child = spawn(process.execPath, [path.join(folder, 'openclaw.mjs'), 'gateway', 'run'], {
      env,
      cwd: home,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.on('data', (chunk) => (this.#output = (this.#output + chunk).slice(-LONGEST_OUTPUT)));
  }

  get group(): number | undefined {
    return this.#child.pid;
  }

  get #isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  async ready(origin: string): Promise<void> {
    const isReady = async () => {
      if (!this.#isRunning) throw new Error(`openclaw@${this.#version} stopped while starting:\n${this.#output}`);
      return (await fetch(`${origin}/readyz`).catch(() => undefined))?.ok;
    };
    await until(`openclaw@${this.#version} to start`, isReady, LONGEST_START);
  }

  signal(name: NodeJS.Signals): void {
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, name);
    } catch {
      // Windows has no process groups.
      this.#child.kill(name);
    }
  }

  async end(name: NodeJS.Signals): Promise<void> {
    const exited = this.#isRunning && once(this.#child, 'exit');
    this.signal(name);
    await exited;
    this.signal('SIGKILL');
  }
}
