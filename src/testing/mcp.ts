import { agent, assistant, request, run, SESSION, stored, text, user } from './frames.ts';
import { Traffic } from './traffic.ts';

const APP = { viewId: 'mcp-app-1', serverName: 'sales', toolName: 'chart' };

/** A turn in which the model calls one tool and then says `reply`. */
export function called(name, result, { args = {}, reply = 'Done.' } = {}) {
  const traffic = new Traffic().send('r');
  return traffic
    .frames(
      stored({ ...user('r'), timestamp: traffic.time }),
      agent('r', 'tool', { phase: 'start', name, toolCallId: 'c', args }),
      agent('r', 'tool', { phase: 'result', name, toolCallId: 'c', isError: false, result: { content: [], ...result } }),
      run('r', reply),
      stored(assistant('r', reply)),
    )
    .drew('r', reply);
}

/** The result of an MCP tool, as the gateway hands it on. */
export const fromMcp = (lines, details, blocks = []) => ({
  content: [...blocks, ...lines.map(text)],
  details: { mcpServer: 'sales', ...details },
});

export const logged = (traffic, message) =>
  traffic.call('logs.tail', {}, { lines: [JSON.stringify({ time: new Date(traffic.time).toISOString(), message })] });

export const drawApp = (traffic, alert) => traffic.view('r', [{ text: 'Done.', frames: [{ id: APP.viewId, title: '', alert }] }]);

/** An App that has loaded, and has sent these messages of its handshake. */
export function appWith(...handshake) {
  const mcpAppPreview = { kind: 'canvas', view: { id: APP.viewId, title: 'chart UI' }, mcpApp: APP };
  const traffic = called('sales__chart', fromMcp([], { mcpAppPreview })).call('mcp.app.view', APP, { html: '<p>App</p>' });
  drawApp(traffic);
  for (const message of ['ui/notifications/sandbox-resource-loaded', ...handshake])
    traffic.add({ kind: 'proxy', origin: 'http://127.0.0.1:18790', embed: APP.viewId, message, ofApp: true });
  return appSays(appSays(traffic), { size: { width: 600, height: 600, contentHeight: 600 } });
}

export const connectedApp = () => appWith('ui/initialize', 'ui/notifications/initialized');
export const appSays = (traffic, report) => traffic.add({ kind: 'widget', embed: APP.viewId, runId: 'r', load: '1', ...report });

export const appCalls = (traffic, answer) =>
  traffic.frames(
    request(`call-${traffic.time}`, 'mcp.app.callTool', {
      sessionKey: SESSION,
      viewId: APP.viewId,
      toolName: 'refresh',
      arguments: { year: 2026 },
    }),
    { type: 'res', id: `call-${traffic.time}`, ...answer },
  );

export const LOCKED = { ok: true, payload: { isError: true, content: [text('database is locked')] } };
