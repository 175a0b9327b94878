import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { until } from '../wait.ts';
import type { Installed } from './installed.ts';

const LONGEST_START = 240_000;
const LONGEST_OUTPUT = 4000;

export function killGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid) process.kill(-child.pid, signal);
  } catch {
    // Windows has no process groups.
    child.kill(signal);
  }
}

/** One `openclaw gateway run`, in a process group of its own, since it starts children. */
export class GatewayProcess {
  readonly #child: ChildProcess;
  readonly #version: string;
  readonly #closed: Promise<unknown>;
  #output = '';

  constructor({ folder, version }: Installed, home: string, env: NodeJS.ProcessEnv) {
    this.#version = version;
    this.#child = spawn(process.execPath, [path.join(folder, 'openclaw.mjs'), 'gateway', 'run'], {
      env,
      cwd: home,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.#closed = new Promise((resolve) => this.#child.once('close', resolve));
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream?.on('data', (chunk) => (this.#output = (this.#output + chunk).slice(-LONGEST_OUTPUT)));
  }

  /** The end of what it has printed. */
  get output(): string {
    return this.#output;
  }

  get group(): number | undefined {
    return this.#child.pid;
  }

  get #isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  async ready(origin: string): Promise<void> {
    const isReady = async () => {
      if (!this.#isRunning) {
        // Its last words can come after its exit, and a child that it left would keep the pipes open.
        this.signal('SIGKILL');
        await this.#closed;
        throw new Error(`openclaw@${this.#version} stopped while starting:\n${this.#output}`);
      }
      return (await fetch(`${origin}/readyz`).catch(() => undefined))?.ok;
    };
    await until(`openclaw@${this.#version} to start`, isReady, LONGEST_START);
  }

  signal(name: NodeJS.Signals): void {
    killGroup(this.#child, name);
  }

  async end(name: NodeJS.Signals): Promise<void> {
    const exited = this.#isRunning && once(this.#child, 'exit');
    this.signal(name);
    await exited;
    this.signal('SIGKILL');
  }
}
