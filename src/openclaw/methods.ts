import type { Fact, HistoryFact } from './facts.ts';
import { messageShape } from './message-shape.ts';
import { decodeMessage } from './messages.ts';
import { body, type Method } from './method.ts';
import { PHRASES } from './phrases.ts';
import { agentEvent, chatEvent } from './run-events.ts';
import { type Kept, oneOf } from './shape.ts';

const session = { sessionKey: 'id', key: 'id' } as const;
const surfaces = { pluginSurfaceUrls: { canvas: 'address' }, canvasHostUrl: 'address' } as const;
const hosted = { html: 'html', sandboxUrl: 'address', sandboxPort: 'number', sandboxOrigin: 'address' } as const;

function surfaceOf({ pluginSurfaceUrls, canvasHostUrl }: Kept<typeof surfaces>): Fact | undefined {
  const url = pluginSurfaceUrls?.canvas ?? canvasHostUrl;
  return url ? { kind: 'surface', url } : undefined;
}

const asksFor = (by: 'pane' | 'history' | 'subscription') =>
  body({ ...session, offset: 'number', messageId: 'id' }, ({ key, sessionKey = key }) =>
    sessionKey ? { kind: 'session-asked', sessionKey, by } : undefined,
  );

/** A page lists messages; a delta lists envelopes that hold them. */
const history = (form: HistoryFact['form']) =>
  body(
    {
      sessionKey: 'id',
      sessionId: 'id',
      kind: oneOf('delta', 'reset'),
      hasMore: 'flag',
      offset: 'number',
      messages: [{ ...messageShape, message: messageShape }],
    },
    ({ sessionKey, sessionId, kind, hasMore, offset, messages }, { request }) => {
      const key = sessionKey ?? request.sessionKey;
      if (!key || !messages) return undefined;
      const stored = messages.map((entry) => entry.message ?? entry).filter(({ role }) => role);
      // Older releases do not say whether there is more, and also cut a page by its size.
      const page = { reachesStart: hasMore === undefined ? !stored.length : !hasMore, reachesEnd: !offset && !request.older };
      return {
        kind: 'history',
        sessionKey: key,
        sessionId,
        form,
        messages: stored.map(decodeMessage),
        page: kind ? undefined : page,
      };
    },
  );

const REWRITES = oneOf('reset', 'new', 'delete', 'compact', 'rewind', 'branch-switch');

const rewrites: Method = {
  req: body(session, ({ key, sessionKey = key }) => sessionKey && { kind: 'session-rewritten', sessionKey }),
};

/** Every method and event that is read. Of any other, only the name and the size are kept. */
const TABLE: Record<string, Method> = {
  connect: {
    lasting: ['req', 'res'],
    signsIn: true,
    req: body({ auth: { token: 'presence', password: 'presence' } }, ({ auth }) => ({
      kind: 'sign-in',
      sharedSecret: Boolean(auth?.token || auth?.password),
    })),
    res: body(
      {
        ...surfaces,
        type: oneOf('hello-ok'),

        server: { version: 'id' },
        auth: { method: oneOf('token', 'password', 'tailscale', 'trusted-proxy', 'none'), deviceToken: 'presence' },
        snapshot: { sessionDefaults: { mainKey: 'id', mainSessionKey: 'id' } },
      },
      (hello, { error }) => {
        const { server, auth, snapshot } = hello;
        if (!server?.version) return error && { kind: 'turned-away', error };
        const { mainKey: alias, mainSessionKey: key } = snapshot?.sessionDefaults ?? {};
        const mainSession = alias && key ? { alias, key } : undefined;
        const deviceToken = auth && Boolean(auth.deviceToken);
        return [surfaceOf(hello), { kind: 'hello', version: server.version, mainSession, deviceToken, method: auth?.method }];
      },
    ),
  },
  'plugin.surface.refresh': {
    lasting: ['res'],
    req: body({}, () => ({ kind: 'surface-asked' })),
    res: body(surfaces, surfaceOf),
  },

  'chat.send': {
    req: body({ sessionKey: 'id', idempotencyKey: 'id', message: 'prose' }, ({ sessionKey, idempotencyKey, message }, { id }) =>
      sessionKey && idempotencyKey
        ? [
            { kind: 'session-asked', sessionKey, by: 'pane' },
            { kind: 'sent', runId: idempotencyKey, sessionKey, prompt: message ?? '', requestId: id },
          ]
        : undefined,
    ),
    res: body({ runId: 'id' }, (_, { id, error }) => error && { kind: 'send-refused', requestId: id, error }),
  },
  chat: { event: chatEvent },
  agent: { event: agentEvent },
  'session.tool': { event: agentEvent },

  'session.message': {
    event: body({ sessionKey: 'id', message: messageShape, activeRunIds: ['id'] }, ({ sessionKey, message, activeRunIds }) => {
      if (!sessionKey || !message?.role) return undefined;
      const runId = activeRunIds?.length === 1 ? activeRunIds[0] : undefined;
      return { kind: 'message', sessionKey, message: decodeMessage(message), form: 'pushed', runId };
    }),
  },
  'chat.message.get': {
    req: body({ sessionKey: 'id', messageId: 'id' }),
    res: body({ message: messageShape }, ({ message }, { request: { sessionKey } }) =>
      sessionKey && message?.role ? { kind: 'message', sessionKey, message: decodeMessage(message), form: 'full' } : undefined,
    ),
  },
  'chat.startup': { lasting: ['req'], req: asksFor('pane'), res: history('history') },
  'chat.history': { req: asksFor('history'), res: history('history') },
  'sessions.get': { req: body(session), res: history('disk') },
  'sessions.messages.subscribe': { req: asksFor('subscription') },
  'sessions.changed': {
    event: body({ sessionKey: 'id', reason: REWRITES }, ({ sessionKey, reason = '' }) =>
      sessionKey && REWRITES.has(reason) ? { kind: 'session-rewritten', sessionKey } : undefined,
    ),
  },
  'sessions.reset': rewrites,
  'sessions.delete': rewrites,
  'sessions.compact': rewrites,
  'sessions.rewind': rewrites,
  'sessions.branches.switch': rewrites,

  'artifacts.download': {
    req: body({ artifactId: 'id' }),
    res: body({ url: 'address' }, ({ url }, { request, error }) => ({
      kind: 'download',
      id: request.artifactId ?? '',
      url,
      error,
    })),
  },
  'canvas.document.view': {
    req: body({ docId: 'id' }),
    res: body(hosted, ({ html, ...sandbox }, { request, error }) => ({
      kind: 'document',
      id: request.docId ?? '',
      hosted: html === undefined ? undefined : { html, ...sandbox },
      error,
    })),
  },
  'mcp.app.view': {
    req: body({ viewId: 'id' }),
    res: body({ ...hosted, toolInput: 'free', toolResult: 'free' }, ({ html, ...rest }, { request, error }) => ({
      kind: 'app',
      id: request.viewId ?? '',
      hosted: html === undefined ? undefined : { html, ...rest },
      error,
    })),
  },
  wake: {
    req: body({ text: 'error' }, ({ text = '' }) => {
      const start = PHRASES.scriptError.exec(text);
      if (!start?.[1]) return undefined;
      const rest = text.slice(start.index + start[0].length);
      const end = PHRASES.scriptErrorEnd.exec(rest);
      return { kind: 'script-error', id: start[1], message: rest.slice(0, end?.index), line: Number(end?.[1]) || undefined };
    }),
  },
  'board.get': {
    res: body(
      { widgets: [{ name: 'name', grantState: oneOf('none', 'pending', 'granted', 'rejected') }] },
      ({ widgets = [] }, { request }) =>
        widgets.map(({ name, grantState }) => ({ kind: 'pinned', id: `${request.sessionKey} ${name}`, grant: grantState })),
    ),
  },
};

export const METHODS: ReadonlyMap<string, Method> = new Map(Object.entries(TABLE));
