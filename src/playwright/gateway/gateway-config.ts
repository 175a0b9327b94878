/** The smallest configuration that chats, delivers files and serves canvases without leaving loopback. */
export function gatewayConfig({ release, port, token, modelPort, workspace, logFile, workspaceOnly, basePath }) {
  const model = { id: 'script-1', name: 'Scripted', input: ['text', 'image'], contextWindow: 200000, maxTokens: 4096 };
  const config = {
    gateway: { mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token } },
    update: { checkOnStart: false },
    discovery: { mdns: { mode: 'off' } },
    cron: { enabled: false },
    browser: { enabled: false },
    logging: { file: logFile },
    plugins: release === '2026.5.7' ? { enabled: false } : { allow: ['canvas'], slots: { memory: 'none' } },
    agents: { defaults: { workspace, skipBootstrap: true, heartbeat: { every: '0m' }, model: { primary: 'scripted/script-1' } } },
    models: {
      mode: 'replace',
      providers: {
        scripted: {
          baseUrl: `http://127.0.0.1:${modelPort}/v1`,
          apiKey: 'not-a-real-key',
          api: 'openai-completions',
          models: [model],
        },
      },
    },
  };
  if (release !== '2026.9.6') {
    config.models.pricing = { enabled: false };
    return config;
  }
  config.gateway.controlUi = { automaticallyFetchFavicons: false, ...(basePath && { basePath }) };
  config.telemetry = { enabled: false };
  config.tools = { toolSearch: false, alsoAllow: ['message'], fs: { workspaceOnly } };
  config.agents.defaults.utilityModel = '';
  config.models.catalogRefresh = { enabled: false };
  return config;
}

const OFF = [
  'DISABLE_BONJOUR',
  'NO_RESPAWN',
  'NO_AUTO_UPDATE',
  'SKIP_CHANNELS',
  'SKIP_CRON',
  'SKIP_GMAIL_WATCHER',
  'SKIP_BROWSER_CONTROL_SERVER',
];

export const gatewayEnvironment = (home, state) => ({
  PATH: process.env.PATH,
  HOME: home,
  TMPDIR: home,
  OPENCLAW_STATE_DIR: state,
  OPENCLAW_CONFIG_PATH: `${state}/openclaw.json`,
  OPENCLAW_EXEC_SHELL_SNAPSHOT: '0',
  DO_NOT_TRACK: '1',
  ...Object.fromEntries(OFF.map((name) => [`OPENCLAW_${name}`, '1'])),
});
