import type { Fields } from '../general/fields.ts';
import type { LogExcerpt } from './log-lines.ts';
import type { Content, StoredMessage, ToolUse } from './messages.ts';
import type { SendReceipt } from './receipts.ts';

/** What a run reports while it goes on. */
export type RunFact = { runId: string; sessionKey?: string } /** `starts`: it comes before anything that the model says. */ & (
  | { kind: 'run-active'; starts?: boolean; stream?: string }
  /** The text is cumulative for the whole run. */
  | { kind: 'run-delta'; text: string }
  /** The references that the gateway's own parser found. */
  | { kind: 'run-media'; references: string[] }
  | { kind: 'run-tool'; use: ToolUse }
  | { kind: 'run-provider-error'; error: string }
  /** The gateway has given up on the model, and nobody stopped it. */
  | { kind: 'run-model-failed' }
  /** The model has finished. `content` is its last message, nearly as written. */
  | { kind: 'run-model-done'; content?: Content; aborted: boolean }
  | { kind: 'run-ended'; state: 'done' | 'aborted' | 'failed'; content?: Content; error?: string }
);

export interface HistoryFact {
  kind: 'history';
  sessionKey: string;
  /** Changes when an older release starts the session afresh. */
  sessionId?: string;
  messages: StoredMessage[];
  /** `disk` is the stored form, which the page itself never asks for. */
  form: 'history' | 'disk';
  /** Set for a page, which leaves out no row between its first and its last. Otherwise only changes are listed. */
  page?: { reachesStart: boolean; reachesEnd: boolean; nextOffset?: number };
}

/** A canvas document or an MCP App, as the gateway hands it to the page. */
export interface HostedHtml {
  html: string;
  sandboxUrl?: string;
  sandboxPort?: number;
  sandboxOrigin?: string;
  toolInput?: unknown;
  toolResult?: unknown;
}

export type ResourceFact =
  | { kind: 'document' | 'app'; id: string; hosted?: HostedHtml; error?: string }
  | { kind: 'download'; id: string; url?: string; error?: string }
  /** The page's own report of a widget's error. Its line counts all that OpenClaw puts before the document. */
  | { kind: 'script-error'; id: string; message: string; line?: number }
  | { kind: 'pinned'; id: string; grant?: string }
  /** A widget on a dashboard has been added or replaced. */
  | { kind: 'pinned-again'; id: string }
  /** A dashboard widget's read of data, and the gateway's refusal. Neither names the widget, so `id` is empty. */
  | { kind: 'read'; id: string; isAnswer: boolean }
  | { kind: 'read-refused'; id: string; binding: string }
  | { kind: 'task'; id: string; status: string; error?: string }
  /** An MCP App's call of a tool, and the answer to it. `id` is the App's, and `call` is the same in both. */
  | { kind: 'app-call'; id: string; call?: string; name: string; args?: unknown }
  | { kind: 'app-result'; id: string; call?: string; result?: Fields; error?: string; failed: boolean };

export type ConnectionFact =
  | { kind: 'sign-in'; sharedSecret: boolean }
  | {
      kind: 'hello';
      version: string;
      mainSession?: { alias: string; key: string };
      deviceToken?: boolean;
      method?: string;
      lacksCanvasHost: boolean;
    }
  | { kind: 'turned-away'; error: string }
  | { kind: 'surface'; url: string }
  | { kind: 'surface-asked' }
  | { kind: 'history-refused'; sessionKey: string }
  /** A request that may mean that the page shows this session. */
  | { kind: 'session-asked'; sessionKey: string; by: 'pane' | 'history' | 'subscription' };

/** What our plugin has recorded of some runs. An error usually means that it is not installed. */
export interface ReceiptsFact {
  kind: 'receipts';
  runIds: string[];
  receipts: SendReceipt[];
  error?: string;
}

export type LogFact = { kind: 'log'; error?: string } & LogExcerpt;

/** A frame lacks what every known release puts there. `part` names the field. */
export interface Unreadable {
  kind: 'unreadable';
  part: string;
}

export const unreadable = (part: string): Unreadable => ({ kind: 'unreadable', part });

/** What a frame says, in terms that no release and no method name has a part in. */
export type Fact =
  | ConnectionFact
  | RunFact
  | ResourceFact
  | HistoryFact
  | { kind: 'sent'; runId: string; sessionKey: string; prompt: string; requestId?: string }
  | { kind: 'send-refused'; requestId?: string; error: string }
  /** `runId` is the one run that was active, for a message that names none. */
  | { kind: 'message'; sessionKey: string; message: StoredMessage; form: 'pushed' | 'full'; runId?: string }
  /** Newer gateways tell of a message in a session that the page has not subscribed to, and leave the message out. */
  | { kind: 'message-withheld'; sessionKey: string }
  /** An event that nothing reads, and that names a run. */
  | { kind: 'other-event'; runId: string }
  | Unreadable
  | LogFact
  | ReceiptsFact
  | { kind: 'sessions'; keys: string[]; hasMore: boolean }
  /** A reset, a rewind or the like, after which history rightly lacks earlier rows. */
  | { kind: 'session-rewritten'; sessionKey: string };
