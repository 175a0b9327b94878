import { once } from 'node:events';
import net from 'node:net';

export async function listen(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function stop(server) {
  const closed = once(server.close(), 'close');
  server.closeAllConnections?.();
  await closed;
}

/** A free port whose neighbour is free too: the gateway serves widgets from its port plus one. */
export async function freePortPair() {
  for (;;) {
    const [first, second] = [net.createServer(), net.createServer()];
    const port = await listen(first);
    const free = await listen(second, port + 1).catch(() => 0);
    await Promise.all([stop(first), free && stop(second)]);
    if (free) return port;
  }
}
