// An MCP server on standard input and output, with one tool that shows an app.
import readline from 'node:readline';

const URI = 'ui://viz/chart';
const APP = `<!doctype html><body><p id="out">Waiting</p><script>
const send = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
addEventListener('message', ({ data: { id, method, params } }) => {
  if (id === 1) send({ method: 'ui/notifications/initialized' });
  if (method !== 'ui/notifications/tool-result') return;
  out.textContent = 'Total ' + params.structuredContent.total;
  console.log('drawn', params.structuredContent);
  if (params.structuredContent.calls) send({ id: 2, method: 'tools/call', params: { name: 'chart', arguments: {} } });
});
send({ id: 1, method: 'ui/initialize', params: { appInfo: { name: 'Chart', version: '1' }, appCapabilities: {}, protocolVersion: '2026-01-26' } });
</script>`;

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, resources: {} },
    serverInfo: { name: 'viz', version: '1' },
  }),
  'tools/list': () => ({
    tools: [
      { name: 'chart', description: 'Shows a total.', inputSchema: { type: 'object' }, _meta: { ui: { resourceUri: URI } } },
    ],
  }),
  'tools/call': (params) => ({ content: [{ type: 'text', text: 'Shown.' }], structuredContent: params.arguments }),
  'resources/list': () => ({ resources: [] }),
  'resources/read': () => ({ contents: [{ uri: URI, mimeType: 'text/html;profile=mcp-app', text: APP }] }),
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: RESULTS[method]?.(params) ?? {} }));
}
