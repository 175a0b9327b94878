import { isChallenge } from '../openclaw/challenge.ts';
import { CHANNEL, emit, isControlUi, quietly } from './channel.ts';
import type { ObservationQueue } from './observation.ts';

const dataOf = (data: unknown): string | number =>
  typeof data === 'string' ? data : ((data as Blob).size ?? (data as ArrayBuffer).byteLength ?? 0);

/** Watches gateway sockets. The page keeps the native constructor's behaviour and gets native sockets. */
export function tapSockets(queue: ObservationQueue, privateIds: Set<string>): WebSocket['send'] {
  const { prototype } = WebSocket;
  const { send, addEventListener } = prototype;
  const gatewaySockets = new WeakSet<WebSocket>();

  function receive(socket: WebSocket, event: MessageEvent): void {
    const { data } = event;
    let asked = false;
    if (privateIds.size && typeof data === 'string')
      for (const id of privateIds) asked ||= data.includes(id) && privateIds.delete(id);
    // This listener was added before the page had the socket, so it runs first.
    if (asked) event.stopImmediatePropagation();
    queue.push({ kind: 'in', socket, data: dataOf(data), time: Date.now(), asked });
  }

  function watch(socket: WebSocket): void {
    const onMessage = (event: Event) =>
      quietly(() => {
        if (!gatewaySockets.has(socket)) {
          if (!isChallenge((event as MessageEvent).data) || !isControlUi())
            return socket.removeEventListener('message', onMessage);
          gatewaySockets.add(socket);
          addEventListener.call(socket, 'close', (closed) =>
            quietly(() => queue.push({ kind: 'close', socket, code: (closed as CloseEvent).code, time: Date.now() })),
          );
          queue.push({ kind: 'open', socket, time: Date.now() });
          emit(CHANNEL.wake);
        }
        receive(socket, event as MessageEvent);
      });
    addEventListener.call(socket, 'message', onMessage);
  }

  const watched = new Proxy(WebSocket, {
    construct(target, args, newTarget) {
      const socket: WebSocket = Reflect.construct(target, args, newTarget === watched ? target : newTarget);
      quietly(() => watch(socket));
      return socket;
    },
  });
  prototype.send = new Proxy(send, {
    apply(target, socket: WebSocket, args) {
      Reflect.apply(target, socket, args);
      if (gatewaySockets.has(socket)) quietly(() => queue.push({ kind: 'out', socket, data: dataOf(args[0]), time: Date.now() }));
    },
  });
  prototype.constructor = window.WebSocket = watched;
  return send;
}
