import { type Fields, fieldsOf, isFields } from '../../../general/fields.ts';
import { APP, appHandshake, WIDGET } from '../../../openclaw/widget-protocol.ts';
import { HELLO } from '../../../page/widget/watch-document.ts';
import type { AppCall } from '../../../turns/outputs/embed/embed.ts';

export interface Theme {
  mode: 'light' | 'dark';
  tokens: Record<string, string>;
}

export interface Showing {
  html: string;
  policy: string;
  scripts: boolean;
  title: string;
  theme: Theme;
  /** For an MCP App: the call that it shows, and those that it made in the page. */
  call?: { input: unknown; result: unknown; recorded: AppCall[] };
}

const toPanel = (message: Fields) => parent.postMessage(message, '*');

const toConsole = (type: 'log' | 'warn', text: string) => toPanel({ report: { entry: { type, text: text.slice(0, 500) } } });

/** The same text for the same arguments, in whatever order their fields stand. */
const spelling = (args: unknown) =>
  JSON.stringify(args ?? {}, (_, value) => (isFields(value) ? Object.fromEntries(Object.entries(value).sort()) : value));

function recordedAnswer({ name, arguments: args }: Fields, recorded: AppCall[] = []): Fields | undefined {
  const same = recorded.findLast(
    (call) => call.failed !== undefined && call.name === name && spelling(call.args) === spelling(args),
  );
  return same && (same.error === undefined ? { result: same.result } : { error: { code: -32603, message: same.error } });
}

/** Gives an app its one call, and answers its own calls from what the page was seen to get. Nothing is sent on. */
function hostApp({ id, method, params }: Fields, { call, theme }: Showing, post: (message: Fields) => void): void {
  const rpc = (message: Fields) => post({ jsonrpc: '2.0', ...message });
  if (method === APP.initialize) rpc({ id, result: appHandshake(theme.mode) });
  else if (method === APP.initialized) {
    rpc({ method: APP.input, params: { arguments: call?.input ?? {} } });
    rpc({ method: APP.result, params: call?.result });
  } else if (method === APP.size) toPanel({ height: fieldsOf(params).height });
  else if (id !== undefined && typeof method === 'string') {
    const answer = method === APP.call ? recordedAnswer(fieldsOf(params), call?.recorded) : undefined;
    const { name, arguments: args } = fieldsOf(params);
    if (answer) {
      rpc({ id, ...answer });
      toConsole('log', `Replayed the result that the page got for ${name} ${spelling(args)}`);
    } else toConsole('warn', `The preview leaves ${method} unanswered: ${JSON.stringify(params)}`);
  }
}

function show(showing: Showing & { tap: string }): void {
  const { html, policy, scripts, title, tap } = showing;
  const frame = Object.assign(document.createElement('iframe'), { title });
  const post = (message: Fields) => frame.contentWindow?.postMessage(message, '*');
  const applyTheme = () => {
    document.documentElement.style.colorScheme = showing.theme.mode;
    if (!showing.call) post({ type: WIDGET.theme, ...showing.theme });
  };

  addEventListener('message', ({ source, data, ports: [port] }) => {
    const message = fieldsOf(data);
    if (source === parent) {
      Object.assign(showing, message);
      applyTheme();
    } else if (source !== frame.contentWindow) return;
    else if (message.type === HELLO && port) port.onmessage = ({ data: report }) => toPanel({ report });
    // The document's tap lists each prompt, and nothing reads this port.
    else if (message.type === WIDGET.promptOffer) port?.postMessage({ type: WIDGET.promptReady });
    else if (showing.call) hostApp(message, showing, post);
    else if (message.type === WIDGET.size) toPanel({ height: message.height });
  });
  frame.onload = () => {
    if (showing.call) return;
    applyTheme();
    post({ type: WIDGET.chatHost });
  };

  document.documentElement.style.colorScheme = showing.theme.mode;
  document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: policy }));
  frame.setAttribute('sandbox', scripts ? 'allow-scripts allow-forms' : '');
  frame.srcdoc = (scripts ? `<script>${tap.trim()}</script>` : '') + html;
  document.body.append(frame);
}

/**
 * The script of preview.html, which the panel frames with no origin and no rights. It shows one document in a
 * frame of its own, which inherits the policy and cannot navigate out of it, and plays the Control UI's part.
 */
export function hostDocument(): void {
  if (window.origin !== 'null') return;
  addEventListener('message', function begin({ source, data }) {
    if (source !== parent) return;
    removeEventListener('message', begin);
    show(data);
  });
}
