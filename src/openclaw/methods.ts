import { type Fact, type HistoryFact, type HostedHtml, unreadable } from './facts.ts';
import { excerptOf, excerptShape, type LogLine } from './log-lines.ts';
import { messageShape, ROLES } from './message-shape.ts';
import { decodeMessage } from './messages.ts';
import type { Exchange } from './method.ts';
import { body, type Method } from './method.ts';
import { PHRASES } from './phrases.ts';
import { isReceipt, RECEIPTS_METHOD, receiptShape } from './receipts.ts';
import { agentEvent, chatEvent } from './run-events.ts';
import { type Kept, oneOf } from './shape.ts';

/** A refusal that only means that the document is not ready yet. */
const WIDGET_PENDING = 'canvas_widget_pending';

const session = { sessionKey: 'id', key: 'id' } as const;
const surfaces = { pluginSurfaceUrls: { canvas: 'address' }, canvasHostUrl: 'address' } as const;
const hosted = { html: 'html', sandboxUrl: 'address', sandboxPort: 'number', sandboxOrigin: 'address' } as const;

function surfaceOf({ pluginSurfaceUrls, canvasHostUrl }: Kept<typeof surfaces>): Fact | undefined {
  const url = pluginSurfaceUrls?.canvas ?? canvasHostUrl;
  return url ? { kind: 'surface', url } : undefined;
}

function hostedFact(kind: 'document' | 'app', id = '', { html, ...rest }: Partial<HostedHtml>, error?: string): Fact {
  if (error) return { kind, id, error };
  return html === undefined ? unreadable(`${kind}.html`) : { kind, id, hosted: { html, ...rest } };
}

const asksFor = (by: 'pane' | 'history' | 'subscription') =>
  body({ ...session, offset: 'number', messageId: 'id' }, ({ key, sessionKey = key }) =>
    sessionKey ? { kind: 'session-asked', sessionKey, by } : undefined,
  );

/** A page lists messages; a delta lists envelopes that hold them. */
const historyShape = {
  sessionKey: 'id',
  sessionId: 'id',
  kind: oneOf('delta', 'reset'),
  hasMore: 'flag',
  unavailableReason: 'id',
  offset: 'number',
  nextOffset: 'number',
  messages: [{ ...messageShape, message: messageShape }],
} as const;

function historyFacts(form: HistoryFact['form'], listing: Kept<typeof historyShape>, { request, error }: Exchange): Fact[] {
  const { sessionKey = request.sessionKey, sessionId, kind, hasMore, offset, nextOffset, messages } = listing;
  if (error || kind === 'reset') return [];
  if (!messages) return [unreadable('history.messages')];
  if (!sessionKey) return [];
  const stored = messages.map((entry) => entry.message ?? entry).filter(({ role = '' }) => ROLES.has(role));
  // With a row that cannot be read, or a kind of list that is not known, nothing shows that a reply is missing.
  const isPage = !kind && stored.length === messages.length && !messages.some((entry) => entry.message);
  // Older releases do not say whether there is more, and also cut a page by its size.
  const page = {
    reachesStart: hasMore === undefined ? !stored.length : !hasMore,
    reachesEnd: !offset && !request.older,
    nextOffset,
  };
  return [
    ...(stored.length < messages.length ? [unreadable('message.role')] : []),
    { kind: 'history', sessionKey, sessionId, form, messages: stored.map(decodeMessage), page: isPage ? page : undefined },
  ];
}

const history = (form: HistoryFact['form']) => body(historyShape, (listing, exchange) => historyFacts(form, listing, exchange));

/** Newer gateways put the first page of history into their answer to the subscription. */
const subscribed = body(
  { key: 'id', initialHistory: { ok: 'flag', payload: historyShape } },
  ({ key, initialHistory }, { request }) => {
    const sessionKey = key ?? request.sessionKey;
    if (initialHistory?.payload) return historyFacts('history', initialHistory.payload, { request: { sessionKey } });
    return initialHistory && sessionKey && { kind: 'history-refused', sessionKey };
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
        return [
          surfaceOf(hello),
          {
            kind: 'hello',
            version: server.version,
            mainSession,
            deviceToken,
            method: auth?.method,
            lacksCanvasHost: !surfaceOf(hello),
          },
        ];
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
        : unreadable('chat.send'),
    ),
    res: body({ runId: 'id' }, (_, { id, error }) => error && { kind: 'send-refused', requestId: id, error }),
  },
  chat: { event: chatEvent },
  agent: { event: agentEvent },
  'session.tool': { event: agentEvent },

  'session.message': {
    event: body({ sessionKey: 'id', message: messageShape, activeRunIds: ['id'] }, ({ sessionKey, message, activeRunIds }) => {
      if (!sessionKey) return unreadable('session.message');
      if (!message) return { kind: 'message-withheld', sessionKey };
      if (!ROLES.has(message.role ?? '')) return unreadable('message.role');
      const runId = activeRunIds?.length === 1 ? activeRunIds[0] : undefined;
      return { kind: 'message', sessionKey, message: decodeMessage(message), form: 'pushed', runId };
    }),
  },
  'chat.message.get': {
    req: body({ sessionKey: 'id', messageId: 'id' }),
    res: body({ message: messageShape, unavailableReason: 'id' }, ({ message }, { request: { sessionKey } }) =>
      sessionKey && message?.role ? { kind: 'message', sessionKey, message: decodeMessage(message), form: 'full' } : undefined,
    ),
  },
  'chat.startup': { lasting: ['req'], req: asksFor('pane'), res: history('history') },
  'chat.history': { req: asksFor('history'), res: history('history') },
  'sessions.get': { req: body(session), res: history('disk') },
  'sessions.messages.subscribe': { req: asksFor('subscription'), res: subscribed },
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
    res: body(
      hosted,
      (given, { request, error, errorType }) =>
        errorType !== WIDGET_PENDING && hostedFact('document', request.docId, given, error),
    ),
  },
  'mcp.app.view': {
    req: body({ viewId: 'id' }),
    res: body({ ...hosted, toolInput: 'free', toolResult: 'free' }, (given, { request, error }) =>
      hostedFact('app', request.viewId, given, error),
    ),
  },
  'mcp.app.callTool': {
    req: body({ viewId: 'id', toolName: 'id', arguments: 'free' }, ({ viewId, toolName, arguments: args }, { id }) =>
      viewId && toolName ? { kind: 'app-call', id: viewId, call: id, name: toolName, args } : undefined,
    ),
    res: body(
      { content: 'free', structuredContent: 'free', _meta: 'free', isError: 'flag' },
      (result, { id, request, error }) => ({
        kind: 'app-result',
        id: request.viewId ?? '',
        call: id,
        ...(error ? { error, failed: true } : { result, failed: result.isError === true }),
      }),
    ),
  },
  'logs.tail': {
    excerpt: excerptOf,
    res: body(excerptShape, ({ entries = [], receipts = [], hasDebug = false, since }, { error }) => ({
      kind: 'log',
      receipts: receipts.filter(isReceipt),
      entries: entries.filter((line): line is LogLine => Boolean(line.kind && line.time && line.subject && line.words)),
      hasDebug,
      since,
      error,
    })),
  },
  [RECEIPTS_METHOD]: {
    res: body({ runIds: ['id'], receipts: [receiptShape] }, ({ runIds = [], receipts = [] }, { error }) => ({
      kind: 'receipts',
      runIds,
      receipts: receipts.filter(isReceipt),
      error,
    })),
  },
  'sessions.list': {
    res: body(
      { sessions: [{ key: 'id' }], hasMore: 'flag' },
      ({ sessions, hasMore = false }) =>
        sessions && { kind: 'sessions', keys: sessions.flatMap(({ key }) => key ?? []), hasMore },
    ),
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
  task: {
    event: body(
      { task: { taskId: 'id', status: 'id', error: 'error' } },
      ({ task: { taskId: id, status, error } = {} }) => id && status && { kind: 'task', id, status, error },
    ),
  },
  'board.changed': {
    event: body(
      { sessionKey: 'id', widget: 'name' },
      ({ sessionKey, widget }) => widget && { kind: 'pinned-again', id: `${sessionKey} ${widget}` },
    ),
  },
  'board.data.read': {
    req: body({}, () => ({ kind: 'read', id: '', isAnswer: false })),
    res: body({}, (_, { error = '' }) => {
      const binding = PHRASES.refusedRead.exec(error)?.[1];
      return [{ kind: 'read', id: '', isAnswer: true }, ...(binding ? [{ kind: 'read-refused', id: '', binding } as const] : [])];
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
