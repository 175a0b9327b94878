// An MCP server and its App, both on the official packages. The tool `chart` shows the App.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { RESOURCE_MIME_TYPE, registerAppResource, registerAppTool } from '@modelcontextprotocol/ext-apps/server';
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const URI = 'ui://viz/chart';

/** A test changes the server and its App with this file in the gateway's home. */
const CHANGES = path.join(os.homedir(), 'app.json');
const changes = () => (fs.existsSync(CHANGES) ? JSON.parse(fs.readFileSync(CHANGES, 'utf8')) : {});

const SDK = fs.readFileSync(new URL(import.meta.resolve('@modelcontextprotocol/ext-apps/app-with-deps')), 'utf8');
const [, APP_CLASS] = /([\w$]+) as App\b/.exec(SDK);

const appHtml = ({ html = '', start = 'await app.connect()', buttonCalls = 'refresh' }) => `<!doctype html><body>
<p id="out">Waiting</p><button>Refresh</button>
<script type="module">${SDK.replaceAll('</script', '<\\/script')}
{
  const app = new ${APP_CLASS}({ name: 'Chart', version: '1' });
  const draw = ({ structuredContent }) => {
    document.querySelector('#out').textContent = 'Total ' + structuredContent?.total;
    console.log('drawn', structuredContent);
  };
  app.ontoolresult = draw;
  document.querySelector('button').onclick = () =>
    app.callServerTool({ name: '${buttonCalls}', arguments: { year: 2026 } }).then(draw, String);
  ${start};
}
</script>${html}`;

const text = (words) => [{ type: 'text', text: words }];
const anything = z.looseObject({});
const server = new McpServer({ name: 'viz', version: '1' });

registerAppResource(server, 'Chart', URI, {}, () => {
  const { type = RESOURCE_MIME_TYPE, csp, dies } = changes();
  if (dies) process.exit(3);
  return { contents: [{ uri: URI, mimeType: type, text: appHtml(changes()), _meta: { ui: { csp } } }] };
});

const shows = { description: 'Shows a total.', inputSchema: anything, _meta: { ui: { resourceUri: changes().uri ?? URI } } };
registerAppTool(server, 'chart', shows, (structuredContent) => ({ content: text('Shown.'), structuredContent }));

server.registerTool('refresh', { description: 'Gives a new total.', inputSchema: anything }, () => {
  if (changes().isLocked) throw new Error('database is locked');
  return { content: text('Counted.'), structuredContent: { total: 99 } };
});

server.registerTool('give', { description: 'Returns `result`, or exits.', inputSchema: anything }, ({ result, exits }) =>
  exits ? process.exit(3) : { content: text('Ready.'), ...result },
);

await server.connect(new StdioServerTransport());
