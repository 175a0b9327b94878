import http from 'node:http';
import { WebSocket, WebSocketServer } from 'ws';
import { listen, stop } from '../../src/playwright/gateway/loopback.ts';

/**
 * A loopback proxy before the real gateway, with the faults of real deployments. `onRequest` returns true if it has
 * answered; `onFrame` may change a frame on its way to the page.
 */
export async function startProxy(gateway, faults = {}) {
  const server = http.createServer((request, reply) => {
    if (faults.onRequest?.(request, reply)) return;
    const forwarded = http.request(
      { host: '127.0.0.1', port: gateway.port, path: request.url, method: request.method, headers: request.headers },
      (answer) => {
        answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      },
    );
    request.pipe(forwarded.on('error', () => reply.destroy()));
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (page, { url, headers: { host, origin } }) => {
    const upstream = new WebSocket(`ws://127.0.0.1:${gateway.port}${url}`, { headers: { host, origin } });
    const methods = new Map();
    page.on('message', (data) => {
      const { id, method } = JSON.parse(data);
      methods.set(id, method);
      upstream.send(data.toString());
    });
    upstream.on('message', (data) => {
      const frame = JSON.parse(data);
      faults.onFrame?.(frame, frame.event ?? methods.get(frame.id));
      page.send(JSON.stringify(frame));
    });
    page.on('close', () => upstream.terminate());
    upstream.on('close', () => page.close()).on('error', () => page.terminate());
  });
  const port = await listen(server);
  return {
    origin: `http://127.0.0.1:${port}`,
    async stop() {
      for (const socket of sockets.clients) socket.terminate();
      await stop(server);
    },
  };
}
