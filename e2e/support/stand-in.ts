import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { WebSocketServer } from 'ws';
import { listen, stop } from '../../src/playwright/gateway/loopback.ts';
import { challenge, hello, response, TOKEN } from '../../src/testing/frames.ts';

const POLICY = "default-src 'self'; connect-src 'self' ws:; style-src 'unsafe-inline'; frame-src 'self'; report-uri /csp-report";
const shell = (app) =>
  `<!doctype html><title>Stand-in</title><link rel="icon" href="/icon"><body data-token="${TOKEN}">${app}<script src="/page.js"></script>`;

/**
 * A page and socket that speak like a Control UI and its gateway, for traffic that the real one will not send on
 * demand: floods, broken frames, hostile documents. `routes` and `documents` can be filled by the test.
 */
export async function startStandIn({ version = '2026.9.6', config = {} } = {}) {
  const connections = new EventEmitter();
  const requests = [];
  const frames = [];
  const documents = new Map();
  const page = (body, headers) => (_, reply) => reply.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body);
  const routes = new Map([
    ['/', page(shell('<openclaw-app></openclaw-app>'), { 'content-security-policy': POLICY })],
    ['/no-app', page(shell(''))],
    ['/plain', page('<!doctype html><title>Plain</title><link rel="icon" href="/icon">')],
    ['/icon', page('')],
    [
      '/page.js',
      page(fs.readFileSync(path.join(import.meta.dirname, 'stand-in-page.js')), { 'content-type': 'text/javascript' }),
    ],
    [
      '/control-ui-config.json',
      page(JSON.stringify({ embedSandbox: 'scripts', allowExternalEmbedUrls: false, ...config }), {
        'content-type': 'application/json',
      }),
    ],
  ]);
  const server = http.createServer((request, reply) => {
    const route = request.url.split('?')[0].replace(/^\/__openclaw__\/cap\/[^/]+/, '');
    requests.push(route);
    if (routes.has(route)) routes.get(route)(request, reply);
    else reply.writeHead(404).end();
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket, request) => {
    const send = (...items) => {
      for (const item of items.flat())
        socket.send(typeof item === 'string' || Buffer.isBuffer(item) ? item : JSON.stringify(item));
    };
    const echoes = request.url.startsWith('/echo');
    if (request.url !== '/echo') send(challenge());
    socket.on('message', (data, binary) => {
      if (echoes) return socket.send(data, { binary });
      const frame = JSON.parse(data);
      const { id, method, params } = frame;
      frames.push(frame);
      if (method === 'connect') send(hello(version, request.headers.origin));
      if (method === 'chat.startup') connections.emit('ready', { send, socket });
      if (method === 'canvas.document.view') send(response(id, { html: documents.get(params.docId) }));
      if (method === 'sessions.get') send(response(id, { messages: [] }));
    });
  });
  const port = await listen(server);
  return {
    port,
    origin: `http://127.0.0.1:${port}`,
    requests,
    frames,
    documents,
    routes,
    serve: (route, html, headers) => routes.set(route, page(html, headers)),
    /** Does something that makes a page connect, and resolves to that connection. */
    async connection(action) {
      const [[connection]] = await Promise.all([once(connections, 'ready'), action()]);
      return connection;
    },
    async stop() {
      for (const socket of sockets.clients) socket.terminate();
      await stop(server);
    },
  };
}
