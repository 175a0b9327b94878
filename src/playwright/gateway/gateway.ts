import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { on, once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { WebSocket } from 'ws';
import { writeSamples } from '../demo/samples.ts';
import { until } from '../wait.ts';
import { gatewayConfig, gatewayEnvironment } from './gateway-config.ts';
import { installOpenClaw } from './install-openclaw.ts';
import { freePortPair } from './loopback.ts';
import { startModel } from './model.ts';

/** One request as a backend client, which needs the shared token and no device key. */
async function call(port, token, method, params) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const send = (id, body) => socket.send(JSON.stringify({ type: 'req', id, method: id, params: body }));
  try {
    for await (const [data] of on(socket, 'message', { close: ['close'] })) {
      const frame = JSON.parse(data);
      const client = { id: 'gateway-client', mode: 'backend', version: '1', platform: 'node' };
      if (frame.event === 'connect.challenge')
        send('connect', {
          minProtocol: 3,
          maxProtocol: 4,
          client,
          role: 'operator',
          scopes: ['operator.read', 'operator.write'],
          auth: { token },
        });
      if (frame.ok === false) throw new Error(`${frame.id}: ${frame.error?.message}`);
      if (frame.id === 'connect') send(method, params);
      if (frame.id === method) return frame.payload;
    }
    throw new Error(`The gateway closed the socket during ${method}.`);
  } finally {
    socket.close();
  }
}

/** The real gateway on loopback, with a throwaway home, sample files and a scripted model. */
export async function startGateway({ release = '2026.9.6', workspaceOnly = false, basePath = '', progress = console.log } = {}) {
  const entry = await installOpenClaw(release, progress);
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-')));
  const state = path.join(home, '.openclaw');
  const workspace = path.join(state, 'workspace');
  const token = randomBytes(24).toString('hex');
  const model = await startModel();
  const port = await freePortPair();
  const origin = `http://127.0.0.1:${port}`;
  writeSamples(home, state, workspace);
  const config = gatewayConfig({
    release,
    port,
    token,
    modelPort: model.port,
    workspace,
    logFile: path.join(home, 'gateway.log'),
    workspaceOnly,
    basePath,
  });
  fs.writeFileSync(path.join(state, 'openclaw.json'), JSON.stringify(config));

  let child;
  const running = () => child.exitCode === null && child.signalCode === null;
  // The gateway starts children of its own, so its whole process group is signalled.
  const signal = (name) => {
    try {
      process.kill(-child.pid, name);
    } catch {
      child.kill(name);
    }
  };
  const cleanUp = () => {
    signal('SIGKILL');
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', cleanUp);

  async function start() {
    let output = '';
    child = spawn(process.execPath, [entry, 'gateway', 'run'], {
      env: gatewayEnvironment(home, state),
      cwd: home,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output = (output + chunk).slice(-4000)));
    const ready = async () => {
      if (!running()) throw new Error(`openclaw@${release} stopped while starting:\n${output}`);
      return (await fetch(`${origin}/readyz`).catch(() => undefined))?.ok;
    };
    await until(`openclaw@${release} to start`, ready, 240_000);
  }

  async function halt(name) {
    const exited = running() && once(child, 'exit');
    signal(name);
    await exited;
    signal('SIGKILL');
  }

  await start();
  return {
    release,
    port,
    origin,
    token,
    home,
    state,
    workspace,
    scripts: model.scripts,
    /** The Control UI's address for a new session, optionally through a proxy. */
    async newChat(via = origin, name = randomBytes(4).toString('hex')) {
      const key = `agent:main:${name}`;
      if (release === '2026.9.6') await call(port, token, 'sessions.create', { key });
      return `${via}${basePath}/chat?session=${encodeURIComponent(key)}#token=${token}`;
    },
    async restart() {
      await halt('SIGTERM');
      await start();
    },
    async stop() {
      await halt('SIGKILL');
      await model.stop();
      process.off('exit', cleanUp);
      cleanUp();
    },
  };
}
