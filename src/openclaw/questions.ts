import { RECEIPTS_METHOD } from './receipts.ts';

const LONGEST_MESSAGE = 500_000;
export const MOST_SESSIONS = 200;
export const PROBE_VIEW = 'mcp-app-none';

/** The only requests that the panel ever has the page send. All are read-only. */
export const QUESTIONS = {
  message: (sessionKey: string, messageId: string) => ({
    method: 'chat.message.get',
    params: { sessionKey, messageId, maxChars: LONGEST_MESSAGE },
  }),
  transcript: (key: string, limit?: number) => ({ method: 'sessions.get', params: { key, limit } }),
  /** From where the last answer ended, or else the newest lines, as many as the gateway gives. */
  log: (cursor?: number) => ({ method: 'logs.tail', params: { cursor, limit: 5000, maxBytes: 1_000_000 } }),
  receipts: (runIds: string[]) => ({ method: RECEIPTS_METHOD, params: { runIds } }),
  sessions: (activeMinutes?: number) => ({ method: 'sessions.list', params: { activeMinutes, limit: MOST_SESSIONS } }),
  /** `offset` counts back from the newest message. */
  history: (sessionKey: string, offset?: number) => ({ method: 'chat.history', params: { sessionKey, offset, limit: 200 } }),
  /** The gateway refuses a view that does not exist in one way if Apps are off, and in another if they are on. */
  apps: (sessionKey: string) => ({ method: 'mcp.app.view', params: { sessionKey, viewId: PROBE_VIEW } }),
  document: (docId: string) => ({ method: 'canvas.document.view', params: { docId } }),
};

export interface Question {
  method: string;
  params: object;
}

/** What the test fixtures send besides. The extension never does. */
export const createSession = (key: string): Question => ({ method: 'sessions.create', params: { key } });

export const resetSession = (key: string): Question => ({ method: 'sessions.reset', params: { key } });
export const reloadPlugin = (pluginId: string): Question => ({ method: 'plugins.reload', params: { plugins: [{ pluginId }] } });
export const backendSignIn = (auth: object): Question => ({
  method: 'connect',
  params: {
    minProtocol: 3,
    maxProtocol: 4,
    client: { id: 'gateway-client', mode: 'backend', version: '1', platform: 'node' },
    role: 'operator',
    scopes: ['operator.read', 'operator.write', 'operator.admin'],
    auth,
  },
});
