import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { run as runCommand } from '../../cli/run.ts';
import { startGateway } from './gateway.ts';
import { ownOpenClaw } from './installed.ts';

/** A launcher that refuses some settings as the real one does, and is otherwise only ready. */
const launcher = (refused) => `
import fs from 'node:fs';
import http from 'node:http';
const config = JSON.parse(fs.readFileSync(process.env.OPENCLAW_CONFIG_PATH));
const [line] = ${JSON.stringify(refused)}.flatMap(([lead, section, key]) =>
  key in (section.split('.').reduce((fields, name) => fields?.[name], config) ?? {}) ? lead + section + ': Unrecognized key: "' + key + '"' : []);
if (line) {
  console.error('Gateway failed to start: Invalid config at openclaw.json:\\n' + line);
  process.exit(78);
}
http.createServer((_, response) => response.end()).listen(config.gateway.port, '127.0.0.1');`;

function installGlobally(version, refused = [], link = (script, command) => fs.symlinkSync(script, command)) {
  const prefix = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rich-output-global-')));
  const folder = path.join(prefix, 'lib/node_modules/openclaw');
  for (const made of [folder, path.join(prefix, 'bin')]) fs.mkdirSync(made, { recursive: true });
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ name: 'openclaw', version }));
  fs.writeFileSync(path.join(folder, 'openclaw.mjs'), launcher(refused));
  link(path.join(folder, 'openclaw.mjs'), path.join(prefix, 'bin/openclaw'));
  vi.stubEnv('PATH', path.join(prefix, 'bin')).stubEnv('RICH_OUTPUT_RELEASE', '');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(prefix, { recursive: true });
  });
  return { prefix, folder };
}

async function started(options = {}) {
  const said = [];
  const gateway = await startGateway(options, (line) => said.push(line));
  onTestFinished(() => gateway.stop());
  return { said, config: JSON.parse(fs.readFileSync(path.join(gateway.state, 'openclaw.json'), 'utf8')) };
}

test('the OpenClaw on PATH is used and named, and from 2026.11.5 gets no heartbeat setting', async () => {
  const { folder } = installGlobally('2026.11.5');
  const { said, config } = await started();
  expect([said, config.agents.defaults.heartbeat]).toEqual([[`Using OpenClaw 2026.11.5 from PATH (${folder}).`], undefined]);
});

test('a setting of ours that is refused is dropped, in either spelling of the refusal', async () => {
  installGlobally('2026.10.2', [
    ['openclaw.json:1 — ', 'agents.defaults', 'heartbeat'],
    ['- ', 'discovery', 'mdns'],
  ]);
  const { said, config } = await started();
  expect(said.slice(1)).toEqual([
    expect.stringContaining('agents.defaults.heartbeat'),
    expect.stringContaining('discovery.mdns'),
  ]);
  expect([config.agents.defaults.heartbeat, config.discovery, config.update]).toEqual([undefined, {}, { checkOnStart: false }]);
});

test('a setting of the user’s that is refused is quoted', async () => {
  installGlobally('2026.11.5', [['- ', 'agents.defaults', 'heartbeat']]);
  await expect(started({ config: { agents: { defaults: { heartbeat: {} } } } })).rejects.toThrow(
    /you gave:\nagents\.defaults: Unrecognized key: "heartbeat"$/,
  );
});

test('a shell script on PATH leads to its package, and the project’s own comes first', () => {
  const shim = (_, command) =>
    fs.writeFileSync(command, '#!/bin/sh\nexec node "$basedir/../lib/node_modules/openclaw/openclaw.mjs" "$@"');
  const project = installGlobally('2026.10.2').prefix;
  installGlobally('2026.11.5', [], shim);
  expect(ownOpenClaw()).toMatchObject({ version: '2026.11.5' });
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(path.join(project, 'lib'));
  onTestFinished(() => cwd.mockRestore());
  expect([ownOpenClaw()?.version, ownOpenClaw('2026.11.5')?.version, ownOpenClaw('2026.9.6')]).toEqual([
    '2026.10.2',
    '2026.11.5',
    undefined,
  ]);
});

test('check takes its rules from the installed release, and says so', async () => {
  const { prefix } = installGlobally('2026.11.5');
  fs.writeFileSync(path.join(prefix, 'reply.txt'), 'MEDIA:"a.png", "b.png"');
  const { stdout } = await runCommand(['check', path.join(prefix, 'reply.txt')]);
  expect(stdout).toMatch(/Using OpenClaw 2026\.11\.5 from PATH.*2 attachments, 0 embeds; no problems/s);
});
