/** The source of an MCP server with no dependencies, whose tool `show` shows the `app.html` beside it. */
export const smallServer = (total) => `import fs from 'node:fs';
import { createInterface } from 'node:readline';

const [uri, mimeType] = ['ui://small/app', 'text/html;profile=mcp-app'];
const answers = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {}, resources: {} }, serverInfo: { name: 'small', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'show', description: 'Shows a total.', inputSchema: { type: 'object' }, _meta: { ui: { resourceUri: uri } } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: 'Shown.' }], structuredContent: { total: ${total} } }),
  'resources/read': () => ({ contents: [{ uri, mimeType, text: fs.readFileSync(new URL('app.html', import.meta.url), 'utf8') }] }),
};
createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: answers[method]?.(params) ?? {} }));
});
`;

/** Its App, which runs `draw` with the tool's `total`. */
export const smallApp = (draw) => `<!doctype html><p id="out">Loading…</p>
<script>
const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
onmessage = ({ data: { id, method, params } }) => {
  if (id === 1) post({ method: 'ui/notifications/initialized' });
  if (method === 'ui/resource-teardown') post({ id, result: {} });
  if (method !== 'ui/notifications/tool-result') return;
  const { total } = params.structuredContent;
  ${draw}
};
post({ id: 1, method: 'ui/initialize', params: { appInfo: { name: 'Small', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' } });
</script>`;
