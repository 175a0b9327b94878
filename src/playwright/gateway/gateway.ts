import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Fields, fieldsOf, stringOf } from '../../general/fields.ts';
import type { Question } from '../../openclaw/questions.ts';
import { createSession, resetSession } from '../../openclaw/questions.ts';
import { releaseFor } from '../../openclaw/releases.ts';
import { chatPath } from '../../openclaw/routes.ts';
import type { TestChannel } from '../../openclaw/test-channels.ts';
import { TEST_CHANNELS } from '../../openclaw/test-channels.ts';
import type { StandIn } from '../channels/stand-in.ts';
import { STAND_INS } from '../channels/stand-ins.ts';
import { temporaryFolder } from '../temporary-folder.ts';
import { call } from './call.ts';
import { copyWorkspace } from './contents.ts';
import { findOpenClaw, type Progress } from './find-openclaw.ts';
import { gatewayConfig, gatewayEnvironment } from './gateway-config.ts';
import { type GatewayLogLine, readGatewayLog } from './log.ts';
import { freePortPair } from './loopback.ts';
import { type Model, startModel } from './model.ts';
import { GatewayProcess } from './process.ts';
import { dropRefusedSettings } from './refused-settings.ts';

/** `telegram` or `discord` connects it to that channel's stand-in. Default: only if the test itself asks for that fixture. */
export interface GatewayOptions extends Partial<Record<TestChannel, boolean>> {
  /** Default: the OpenClaw that the project has installed, then the one on PATH, then 2026.9.6. */
  release?: string;
  /** Merged into the gateway's configuration. */
  config?: Fields;
  /** Added to the gateway's environment. */
  env?: Record<string, string>;
  /** A folder to copy as the agent's workspace. It is never changed. */
  workspace?: string;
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
  standIns: StandIn[];
  /** The Control UI's address for a new session, optionally through a proxy. */
  newChat(via?: string, name?: string): Promise<string>;
  /** The same for the main session, in which a channel's direct messages land. It is reset. */
  mainChat(via?: string): Promise<string>;
  /** Makes one request as a backend client. */
  call(question: Question): Promise<unknown>;
  /** The lines of its log. As a test's fixture, only those since the test began. */
  logs(): GatewayLogLine[];
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export const newSessionKey = (name = `test-${randomBytes(4).toString('hex')}`, agent = 'main'): string =>
  `agent:${agent}:${name}`;

/** The real gateway on loopback, with a throwaway home and a scripted model. A start that fails leaves nothing behind. */
export async function startGateway(
  options: GatewayOptions & { port?: number } = {},
  progress: Progress = console.log,
): Promise<Gateway> {
  const installed = await findOpenClaw(options.release, progress);
  const port = options.port ?? (await freePortPair());
  const origin = `http://127.0.0.1:${port}`;
  const token = randomBytes(24).toString('hex');
  const folder = temporaryFolder(path.join(os.tmpdir(), 'rich-output-'));
  const home = folder.path;
  const state = path.join(home, '.openclaw');
  const workspace = path.join(state, 'workspace');
  const model = await startModel();
  const standIns: StandIn[] = TEST_CHANNELS.filter((name) => options[name]).map((name) => new STAND_INS[name]());
  let running: GatewayProcess | undefined;

  function cleanUp(): void {
    running?.signal('SIGKILL');
    folder.remove();
  }
  async function start(): Promise<void> {
    running = new GatewayProcess(
      installed,
      home,
      Object.assign(gatewayEnvironment(home, state, standIns.length > 0), options.env, ...standIns.map(({ env }) => env)),
    );
    folder.adopt(running.group);
    await running.ready(origin);
  }
  /** Each release retires some settings, and refuses to start with one that it does not know. */
  async function startWith(settings: Fields): Promise<void> {
    fs.writeFileSync(path.join(state, 'openclaw.json'), JSON.stringify(settings));
    try {
      await start();
    } catch (error) {
      const dropped = dropRefusedSettings(running?.output ?? '', settings, options.config ?? {});
      if (!dropped.length) throw error;
      progress(`OpenClaw ${installed.version} does not recognise our setting ${dropped.join(', ')}. Starting again without it.`);
      await startWith(settings);
    }
  }
  async function stop(): Promise<void> {
    await running?.end('SIGKILL');
    await Promise.all([model.stop(), ...standIns.map((standIn) => standIn.stop())]);
    process.off('exit', cleanUp);
    cleanUp();
  }

  process.once('exit', cleanUp);
  let config: Fields;
  try {
    fs.mkdirSync(workspace, { recursive: true });
    for (const standIn of standIns) await standIn.start({ installed, state, progress });
    config = structuredClone(
      gatewayConfig(
        { version: installed.version, port, token, modelPort: model.port, standIns, home, workspace },
        options.config ?? {},
      ),
    );
    if (options.workspace) copyWorkspace(options.workspace, workspace);
    await startWith(config);
  } catch (error) {
    await stop();
    throw error;
  }

  const { auth, controlUi } = fieldsOf(config.gateway);
  const { mode, token: ownToken, password: ownPassword } = fieldsOf(auth);
  const password = mode === 'password' ? stringOf(ownPassword) : undefined;
  const basePath = stringOf(fieldsOf(controlUi).basePath) ?? '';
  const secret = password ? { password } : { token: ownToken };
  const addressOf = (key: string, via: string) =>
    via + chatPath(basePath, key) + (password ? '' : `#token=${encodeURIComponent(String(ownToken))}`);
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
    standIns,
    async newChat(via = origin, name = undefined) {
      const key = newSessionKey(name);
      if (releaseFor(installed.version).wire.sessionsMustExist) await call(origin, secret, createSession(key));
      return addressOf(key, via);
    },
    async mainChat(via = origin) {
      const key = newSessionKey('main');
      await call(origin, secret, resetSession(key));
      return addressOf(key, via);
    },
    call: (question) => call(origin, secret, question),
    logs: () => readGatewayLog(String(fieldsOf(config.logging).file)),
    async restart() {
      await running?.end('SIGTERM');
      await start();
    },
    stop,
  };
}
