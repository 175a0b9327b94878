import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Fields, fieldsOf, stringOf } from '../../general/fields.ts';
import { createSession } from '../../openclaw/questions.ts';
import { releaseFor } from '../../openclaw/releases.ts';
import { chatPath } from '../../openclaw/routes.ts';
import { call } from './call.ts';
import { findOpenClaw, type Progress } from './find-openclaw.ts';
import { gatewayConfig, gatewayEnvironment } from './gateway-config.ts';
import { freePortPair } from './loopback.ts';
import { type Model, startModel } from './model.ts';
import { GatewayProcess } from './process.ts';

export interface GatewayOptions {
  /** Default: the OpenClaw that the project has installed, or else the newest known. */
  release?: string;
  /** Merged into the gateway's configuration. */
  config?: Fields;
  /** Added to the gateway's environment. */
  env?: Record<string, string>;
}

export interface Gateway {
  release: string;
  origin: string;
  port: number;
  token: string;
  /** Set when the configuration asks for password sign-in. */
  password?: string;
  home: string;
  state: string;
  workspace: string;
  model: Model;
  /** The Control UI's address for a new session, optionally through a proxy. */
  newChat(via?: string, name?: string): Promise<string>;
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export const newSessionKey = (name = `test-${randomBytes(4).toString('hex')}`, agent = 'main'): string =>
  `agent:${agent}:${name}`;

/** The real gateway on loopback, with a throwaway home and a scripted model. A start that fails leaves nothing behind. */
export async function startGateway(options: GatewayOptions = {}, progress: Progress = console.log): Promise<Gateway> {
  const installed = await findOpenClaw(options.release, progress);
  const port = await freePortPair();
  const origin = `http://127.0.0.1:${port}`;
  const token = randomBytes(24).toString('hex');
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-')));
  const state = path.join(home, '.openclaw');
  const workspace = path.join(state, 'workspace');
  const model = await startModel();
  let running: GatewayProcess | undefined;

  function cleanUp(): void {
    running?.signal('SIGKILL');
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
  async function start(): Promise<void> {
    running = new GatewayProcess(installed, home, { ...gatewayEnvironment(home, state), ...options.env });
    await running.ready(origin);
  }
  async function stop(): Promise<void> {
    await running?.end('SIGKILL');
    await model.stop();
    process.off('exit', cleanUp);
    cleanUp();
  }

  process.once('exit', cleanUp);
  let config: Fields;
  try {
    config = gatewayConfig(
      { version: installed.version, port, token, modelPort: model.port, home, workspace },
      options.config ?? {},
    );
    fs.mkdirSync(workspace, { recursive: true });
    fs.writeFileSync(path.join(state, 'openclaw.json'), JSON.stringify(config));
    await start();
  } catch (error) {
    await stop();
    throw error;
  }

  const { auth, controlUi } = fieldsOf(config.gateway);
  const { mode, token: ownToken, password: ownPassword } = fieldsOf(auth);
  const password = mode === 'password' ? stringOf(ownPassword) : undefined;
  const basePath = stringOf(fieldsOf(controlUi).basePath) ?? '';
  return {
    release: installed.version,
    origin,
    port,
    token: String(ownToken),
    password,
    home,
    state,
    workspace,
    model,
    async newChat(via = origin, name = undefined) {
      const key = newSessionKey(name);
      const secret = password ? { password } : { token: ownToken };
      if (releaseFor(installed.version).wire.sessionsMustExist) await call(origin, secret, createSession(key));
      const signIn = password ? '' : `#token=${encodeURIComponent(String(ownToken))}`;
      return via + chatPath(basePath, key) + signIn;
    },
    async restart() {
      await running?.end('SIGTERM');
      await start();
    },
    stop,
  };
}
