import path from 'node:path';
import { defu } from 'defu';
import { type Fields, fieldsOf, stringsOf } from '../../general/fields.ts';
import { hasHeartbeatSetting, releaseFor } from '../../openclaw/releases.ts';
import { READER } from '../channels/telegram.ts';

interface Setup {
  version: string;
  port: number;
  token: string;
  modelPort: number;
  home: string;
  workspace: string;
  /** Of the stand-in for Telegram, if there is one. */
  botPort?: number;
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

/** A draft comes and goes at its own pace, and only the debug level tells of a file that was dropped. */
const TELEGRAM_DEFAULTS = { channels: { telegram: { streaming: { mode: 'off' } } }, logging: { level: 'debug' } };

/** Channels are started for the stand-in's sake, so nothing of the user's own may lead to a real one. */
function withStandIn(config: Fields, botPort: number): Fields {
  const { accounts, defaultAccount, tokenFile, proxy, webhookUrl, ...own } = fieldsOf(fieldsOf(config.channels).telegram);
  const telegram = {
    ...own,
    enabled: true,
    botToken: '123456:not-a-real-token',
    apiRoot: `http://127.0.0.1:${botPort}`,
    dmPolicy: 'allowlist',
    allowFrom: [String(READER.id)],
  };
  const plugins = { enabled: true, allow: ['telegram'], entries: { telegram: { enabled: true } } };
  return defu({ plugins }, { ...config, channels: { telegram } }, TELEGRAM_DEFAULTS);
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
  return setup.botPort === undefined ? config : withStandIn(config, setup.botPort);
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
