import http from 'node:http';
import https from 'node:https';
import { WebSocket, WebSocketServer } from 'ws';
import { listen, stop } from '../../src/playwright/gateway/loopback.ts';

/**
 * A loopback proxy before the real gateway, with the faults of real deployments. `faults.onRequest` returns true if it
 * has answered, `onHeaders` may change a response's headers, `onFrame` may change a frame on its way to the page or hold it with a promise, and `onSent` sees those
 * from the page. With `tls` it speaks https, and `headers` are added to what it forwards.
 */
export async function startProxy(gateway, faults = {}, { tls, headers = {}, port: wanted } = {}) {
  function forward(request, reply) {
    if (faults.onRequest?.(request, reply)) return;
    const { url: path, method } = request;
    const forwarded = http.request(
      { host: '127.0.0.1', port: gateway.port, path, method, headers: { ...request.headers, ...headers } },
      (answer) => {
        faults.onHeaders?.(answer.headers);
        answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      },
    );
    request.pipe(forwarded.on('error', () => reply.destroy()));
  }
  const server = tls ? https.createServer(tls, forward) : http.createServer(forward);
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (page, { url, headers: { host, origin } }) => {
    const upstream = new WebSocket(`ws://127.0.0.1:${gateway.port}${url}`, { headers: { host, origin, ...headers } });
    const requests = new Map();
    // The page can speak before the gateway has answered, as when it is restarting.
    const opened = new Promise((resolve) => upstream.once('open', resolve));
    page.on('message', async (data) => {
      const frame = JSON.parse(data);
      requests.set(frame.id, frame);
      faults.onSent?.(frame);
      await opened;
      upstream.send(JSON.stringify(frame));
    });
    upstream.on('message', async (data) => {
      const frame = JSON.parse(data);
      const request = requests.get(frame.id);
      await faults.onFrame?.(frame, frame.event ?? request?.method, request?.params);
      page.send(JSON.stringify(frame));
    });
    page.on('close', () => upstream.terminate());
    upstream.on('close', () => page.close()).on('error', () => page.terminate());
  });
  const port = await listen(server, wanted);
  const dropSockets = () => {
    for (const socket of sockets.clients) socket.terminate();
  };
  return {
    port,
    origin: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    dropSockets,
    async stop() {
      dropSockets();
      await stop(server);
    },
  };
}
