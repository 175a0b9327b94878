import { once } from 'node:events';
import net from 'node:net';

export async function listen(server: net.Server, port = 0): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as net.AddressInfo).port;
}

export async function stop(server: net.Server & { closeAllConnections?(): void }): Promise<void> {
  const closed = once(server.close(), 'close');
  server.closeAllConnections?.();
  await closed;
}

/** Systems hand out ports above this range to whoever asks, and one could be taken while the gateway starts. */
const PORTS = { first: 20_000, count: 12_000 };

/** A free port whose neighbour is free too: the gateway serves widgets from its port plus one. */
export async function freePortPair(): Promise<number> {
  for (;;) {
    const port = PORTS.first + 2 * Math.floor((Math.random() * PORTS.count) / 2);
    const servers = [net.createServer(), net.createServer()];
    const tries = await Promise.allSettled(servers.map((server, offset) => listen(server, port + offset)));
    await Promise.all(servers.filter(({ listening }) => listening).map(stop));
    if (tries.every(({ status }) => status === 'fulfilled')) return port;
  }
}
