/** Runs in a page, and describes how its WebSocket and fetch behave. `socketPath` says whether the socket is a gateway's. */
export async function observeBehaviour(socketPath) {
  const seen = {};
  const address = location.origin.replace('http', 'ws') + socketPath;
  const next = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));
  const failure = async (action) => {
    try {
      return `gave ${await action()}`;
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  const shape = (holder, name) => {
    const { value, ...flags } = Object.getOwnPropertyDescriptor(holder, name);
    return [flags, value.name, value.length, Object.getOwnPropertyNames(value).sort(), String(value).includes('[native code]')];
  };
  seen.shapes = [
    shape(window, 'WebSocket'),
    shape(window, 'fetch'),
    shape(WebSocket.prototype, 'send'),
    shape(WebSocket.prototype, 'constructor'),
  ];
  seen.constants = [
    WebSocket.CONNECTING,
    WebSocket.OPEN,
    WebSocket.CLOSING,
    WebSocket.CLOSED,
    Object.getPrototypeOf(WebSocket) === EventTarget,
  ];
  seen.errors = await Promise.all(
    [
      () => WebSocket(address),
      () => new WebSocket(),
      () => new WebSocket('ftp://localhost'),
      () => new WebSocket(address, ['a', 'a']),
      () => WebSocket.prototype.send.call({}, ''),
    ].map(failure),
  );

  class Subclass extends WebSocket {
    extra = 1;
  }
  const socket = new Subclass(address, ['one', 'two']);
  seen.early = await failure(() => socket.send('too soon'));
  socket.binaryType = 'arraybuffer';
  const order = [];
  const label = ({ data }) => (typeof data === 'string' ? data.slice(0, 20) : [...new Uint8Array(data)].join());
  socket.addEventListener('message', (event) => order.push(`first ${label(event)} ${event.isTrusted}`));
  socket.onmessage = (event) => {
    order.push(`second ${label(event)}`);
    if (event.data === 'last') socket.close(4000, 'done');
  };
  await next(socket, 'open');
  seen.identity = [
    socket instanceof Subclass,
    socket instanceof WebSocket,
    WebSocket.prototype.constructor === WebSocket,
    String(socket),
    Object.keys(socket),
    socket.protocol,
  ];
  let conversions = 0;
  seen.sent = [
    'text',
    new Uint8Array([1, 2]),
    new Blob([new Uint8Array([3])]),
    null,
    { toString: () => `converted ${++conversions}` },
    'last',
  ].map((data) => socket.send(data));
  const { code, reason, wasClean } = await next(socket, 'close');
  seen.exchange = [order, code, reason, wasClean, conversions];

  for (const url of ['/icon', '/control-ui-config.json']) {
    const response = await fetch(new Request(url, { headers: { authorization: 'Bearer a' } }));
    const untouched = [response.bodyUsed, response.body.locked, response.type, response.status, response.redirected];
    const { value } = await response.body.getReader().read();
    seen[url] = [
      untouched,
      value?.length,
      await failure(() => fetch(url, { signal: AbortSignal.abort() })),
      await failure(() => fetch(url, { headers: { 'bad name': '' } })),
    ];
  }
  const stop = new AbortController();
  const reader = (await fetch('/api/chat/media/endless', { signal: stop.signal })).body.getReader();
  seen.stream = [(await reader.read()).value.length, (stop.abort(), await failure(() => reader.read()))];
  seen.misuse = await Promise.all([() => fetch(), () => fetch.call({}, '/icon'), () => new fetch('/icon')].map(failure)).then(
    (all) => all.map((text) => text.split(':')[0]),
  );
  const unhandled = next(window, 'unhandledrejection');
  addEventListener('unhandledrejection', (event) => event.preventDefault(), { once: true });
  fetch('/control-ui-config.json', { signal: AbortSignal.abort() });
  seen.unhandled = (await unhandled).reason.name;
  return seen;
}
