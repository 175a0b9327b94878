/** Gateway frames in the shapes that real releases send, for tests and benchmarks. */
export const SESSION = 'agent:main:main';
export const TOKEN = 'tok-0123456789abcdef0123456789abcdef';
export const DEVICE_TOKEN = 'dev-fedcba9876543210fedcba9876543210';
export const CAPABILITY = 'CapSecret7Qw2Er9Ty4Ui1O';

export const event = (name, payload) => ({ type: 'event', event: name, payload });
export const request = (id, method, params) => ({ type: 'req', id, method, params });
export const response = (id, payload) => ({ type: 'res', id, ok: true, payload });

export const challenge = () => event('connect.challenge', { nonce: 'nonce-0123456789' });
export const connect = () =>
  request('connect', 'connect', { auth: { token: TOKEN, password: TOKEN }, device: { signature: 'sig-0123456789abcdef' } });
export const hello = (version, origin) =>
  response('connect', {
    type: 'hello-ok',
    server: { version },
    pluginSurfaceUrls: { canvas: `${origin}/__openclaw__/cap/${CAPABILITY}` },
    auth: { deviceToken: DEVICE_TOKEN },
  });

export const text = (value) => ({ type: 'text', text: value });
export const assistant = (runId, content, more = {}) => ({
  role: 'assistant',
  content: typeof content === 'string' ? [text(content)] : content,
  __openclaw: { id: `${runId}-reply`, runId },
  ...more,
});
export const user = (runId, content = 'Question') => ({
  role: 'user',
  content,
  idempotencyKey: `${runId}:user`,
  __openclaw: { id: `${runId}-question` },
});

export const chat = (runId, state, value, sessionKey = SESSION, deltaText) =>
  event('chat', {
    runId,
    sessionKey,
    state,
    deltaText,
    message: value === undefined ? undefined : { role: 'assistant', content: [text(value)] },
  });
export const agent = (runId, stream, data, sessionKey = SESSION) => event('agent', { runId, sessionKey, stream, data });
export const stored = (message, sessionKey = SESSION) => event('session.message', { sessionKey, message });

/** A whole run whose reply needs nothing of the gateway. */
export const run = (runId, value, sessionKey = SESSION) => [
  chat(runId, 'delta', value, sessionKey),
  stored(assistant(runId, value), sessionKey),
  agent(runId, 'lifecycle', { phase: 'end', terminalReply: { text: value } }, sessionKey),
  chat(runId, 'final', value, sessionKey),
];

export const imageBlock = (name, id = name) => ({
  type: 'image',
  alt: name,
  artifactId: id,
  url: `/api/chat/media/outgoing/s/${id}/full`,
});
export const errorBlock = (label, code) => ({ type: 'attachment_error', attachment: { label, code, kind: 'image' } });

export const refusal = (id, message) => ({ type: 'res', id, ok: false, error: { code: 'UNAVAILABLE', message } });
