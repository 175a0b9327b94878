import { defu } from 'defu';
import { expect, test } from 'vitest';
import { settingsToUse } from './config.ts';

const DRAWING = {
  gateway: { controlUi: { embedSandbox: 'strict' } },
  agents: { defaults: { mediaMaxMb: 9 } },
  mcp: { apps: { enabled: true } },
  channels: { telegram: { textChunkLimit: 100 } },
};
const ACTIVE = {
  tts: { auto: 'always' },
  messages: { tts: { auto: 'always' } },
  mcp: { servers: { db: { command: 'db' } } },
  plugins: { load: { paths: ['p'] }, entries: { p: { enabled: true } } },
  agents: { defaults: { sandbox: { mode: 'all' } } },
  secrets: { providers: { vault: { source: 'exec' } } },
  addedNextYear: { command: 'x' },
};
const OWN = {
  gateway: { port: 1 },
  channels: { slack: { botToken: 'x' }, telegram: { botToken: 'x' } },
  tools: { byProvider: {} },
};
const ALL = defu(DRAWING, ACTIVE, OWN);

test('by default only what bears on parsing, limits and drawing is used, and the rest is named', () => {
  const { config, notes } = settingsToUse(ALL, false);
  expect(config).toEqual(DRAWING);
  for (const name of ['tts', 'messages.tts', 'mcp.servers', 'plugins.load', 'plugins.entries.p', 'addedNextYear'])
    expect(notes[0].split(/[:,] |\.$/)).toContain(name);
  expect(notes).toEqual([expect.stringContaining('--trust-config'), expect.stringContaining('channels.slack')]);
});

test('a trusted file still gives neither its port nor its real channels', () => {
  expect(settingsToUse(ALL, true)).toEqual({ config: defu(DRAWING, ACTIVE), notes: [expect.stringContaining('gateway.port')] });
});

test('a dotted key cannot pass for a nested setting', () => {
  expect(settingsToUse({ 'mcp.servers': { a: {} }, mcp: 'text' }, false).config).toEqual({});
});
