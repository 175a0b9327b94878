import path from 'node:path';
import { defu } from 'defu';
import { type Fields, fieldsOf, stringsOf } from '../../general/fields.ts';
import { PLUGIN_ID } from '../../openclaw/receipts.ts';
import { hasHeartbeatSetting, releaseFor } from '../../openclaw/releases.ts';
import type { StandIn } from '../channels/stand-in.ts';
import { pluginFolder } from '../paths.ts';

interface Setup {
  version: string;
  port: number;
  token: string;
  modelPort: number;
  home: string;
  workspace: string;
  standIns: StandIn[];
}

const MODEL = {
  id: 'script-1',
  name: 'Scripted',
  reasoning: true,
  input: ['text', 'image'],
  contextWindow: 200_000,
  maxTokens: 4096,
};

const NO_BACKGROUND_SERVICES = {
  gateway: { controlUi: { automaticallyFetchFavicons: false } },
  telemetry: { enabled: false },
  tools: { toolSearch: false },
  agents: { defaults: { utilityModel: '' } },
  models: { catalogRefresh: { enabled: false } },
};

/** The smallest configuration that chats, delivers files and serves canvases without leaving loopback. */
function baseConfig({ version, port, token, modelPort, home, workspace }: Setup): Fields {
  const { canvasPlugin, pricing, backgroundServices } = releaseFor(version).config;
  const provider = {
    baseUrl: `http://127.0.0.1:${modelPort}/v1`,
    apiKey: 'not-a-real-key',
    api: 'openai-completions',
    models: [MODEL],
    // `dev` keeps a call of the model waiting until the next save.
    ...(backgroundServices && { timeoutSeconds: 86_400 }),
  };
  const defaults = {
    workspace,
    skipBootstrap: true,
    thinkingDefault: 'low',
    ...(hasHeartbeatSetting(version) && { heartbeat: { every: '0m' } }),
    model: { primary: 'scripted/script-1' },
  };
  const config = {
    gateway: { mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token } },
    update: { checkOnStart: false },
    discovery: { mdns: { mode: 'off' } },
    cron: { enabled: false },
    browser: { enabled: false },
    logging: { file: path.join(home, 'gateway.log') },
    plugins: canvasPlugin ? { allow: ['canvas'], slots: { memory: 'none' } } : { enabled: false },
    agents: { defaults },
    models: { mode: 'replace', providers: { scripted: provider }, ...(pricing && { pricing: { enabled: false } }) },
  };
  return backgroundServices ? defu(config, NO_BACKGROUND_SERVICES) : config;
}

/** Only the channels that have a stand-in are started, with the plugin that records their receipts. */
function withStandIns(config: Fields, standIns: StandIn[]): Fields {
  const own = fieldsOf(config.channels);
  const channels = Object.fromEntries(
    standIns.map((standIn) => [standIn.channel, { ...standIn.settings(fieldsOf(own[standIn.channel])), enabled: true }]),
  );
  const allow = [...Object.keys(channels), PLUGIN_ID];
  const entries = Object.fromEntries(allow.map((id) => [id, { enabled: true }]));
  const isLoaded = stringsOf(fieldsOf(fieldsOf(config.plugins).load).paths).includes(pluginFolder());
  return defu(
    { plugins: { enabled: true } },
    { ...config, channels },
    { plugins: { allow, entries, load: { paths: isLoaded ? [] : [pluginFolder()] } } },
  );
}

/** The gateway runs in a throwaway home, and the user's folders are meant from their own project. */
function resolveFolders(config: Fields, section: string, list: string): void {
  const load = fieldsOf(fieldsOf(config[section]).load);
  if (list in load) load[list] = stringsOf(load[list]).map((folder) => path.resolve(folder));
}

/** The user's settings win over ours, and lists are joined. */
export function gatewayConfig(setup: Setup, own: Fields): Fields {
  const withPlugins = own.plugins ? { plugins: { enabled: true } } : {};
  // The gateway refuses `alsoAllow` beside `allow`.
  const offersMessage = releaseFor(setup.version).config.backgroundServices && !fieldsOf(own.tools).allow;
  const config = defu(
    structuredClone(own),
    withPlugins,
    offersMessage ? { tools: { alsoAllow: ['message'] } } : {},
    baseConfig(setup),
  );
  resolveFolders(config, 'plugins', 'paths');
  resolveFolders(config, 'skills', 'extraDirs');
  return setup.standIns.length ? withStandIns(config, setup.standIns) : config;
}

const OFF = ['DISABLE_BONJOUR', 'NO_RESPAWN', 'NO_AUTO_UPDATE', 'SKIP_CRON', 'SKIP_GMAIL_WATCHER', 'SKIP_BROWSER_CONTROL_SERVER'];

export const gatewayEnvironment = (home: string, state: string, hasChannel: boolean): NodeJS.ProcessEnv => ({
  PATH: process.env.PATH,
  HOME: home,
  TMPDIR: home,
  OPENCLAW_STATE_DIR: state,
  OPENCLAW_CONFIG_PATH: path.join(state, 'openclaw.json'),
  OPENCLAW_EXEC_SHELL_SNAPSHOT: '0',
  DO_NOT_TRACK: '1',
  ...(!hasChannel && { OPENCLAW_SKIP_CHANNELS: '1' }),
  ...Object.fromEntries(OFF.map((name) => [`OPENCLAW_${name}`, '1'])),
});
