import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { digestOf } from '../../general/digest.ts';
import { fillCache, installPackages, npm } from '../gateway/fill-cache.ts';
import { cacheFolder } from '../paths.ts';
import type { Host } from './stand-in.ts';

const CRABLINE = '0.1.29';

/** The part of crabline's adapter that is used. crabline is no dependency of ours, since it brings a library under the GPL. */
export interface Crabline {
  manifest: { botToken: string; applicationId: string; endpoints: { apiRoot: string } };
  createInbound(message: { input: object }): {
    providerUrl: string;
    providerHeaders: Record<string, string>;
    providerBody: object;
  };
  close(): Promise<void>;
}

/** Starts the Discord server that OpenClaw's own tests use. */
export async function startCrabline({ state, progress }: Host): Promise<Crabline> {
  const folder = path.join(cacheFolder(), 'crabline', CRABLINE);
  if (!fs.existsSync(folder)) {
    progress(`Installing @openclaw/crabline into ${folder} (first use only)…`);
    await fillCache(folder, progress, (scratch) => installPackages({ '@openclaw/crabline': CRABLINE }, scratch));
  }
  const entry = pathToFileURL(path.join(folder, 'node_modules/@openclaw/crabline/dist/src/index.js'));
  const { startOpenClawCrablineAdapter } = await import(/* @vite-ignore */ entry.href);
  return startOpenClawCrablineAdapter({ channel: 'discord', recorderPath: path.join(state, 'discord.jsonl') });
}

/**
 * The gateway trusts its Discord plugin only if its own installer has recorded it in the state database. So the plugin
 * is installed into the cache, and each throwaway gateway gets a copy of that database.
 */
export async function addDiscordPlugin({ installed: { folder, version }, state, progress }: Host): Promise<void> {
  const cached = path.join(cacheFolder(), 'discord', `${version}-${digestOf(folder)}`);
  const pointer = path.join(cached, 'state-folder');
  if (!fs.existsSync(pointer)) {
    progress(`Installing @openclaw/discord@${version} into ${cached} (first use only)…`);
    fs.mkdirSync(cached, { recursive: true });
    // The record holds this folder's path, so it cannot be renamed once it is complete.
    const target = fs.mkdtempSync(path.join(cached, 'state-'));
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('OPENCLAW_'))),
      npm_config_registry: await npm('config get registry', process.cwd()),
      OPENCLAW_HOME: target,
      OPENCLAW_STATE_DIR: target,
    };
    const command = [path.join(folder, 'openclaw.mjs'), 'plugins', 'install', `npm:@openclaw/discord@${version}`, '--pin'];
    await promisify(execFile)(process.execPath, command, { env, cwd: target });
    fs.writeFileSync(pointer, target);
  }
  fs.cpSync(path.join(fs.readFileSync(pointer, 'utf8'), 'state'), path.join(state, 'state'), { recursive: true });
}
