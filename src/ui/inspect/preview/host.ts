import { type Fields, fieldsOf } from '../../../general/fields.ts';
import { WIDGET } from '../../../openclaw/widget-protocol.ts';
import { HELLO } from '../../../page/widget/watch-document.ts';
import type { AppCall, AppMessage } from '../../../turns/outputs/embed/embed.ts';
import { hostApp } from './app-host.ts';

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
  call?: { input: unknown; result: unknown; recorded: AppCall[]; traffic: AppMessage[] };
}

const toPanel = (message: Fields) => parent.postMessage(message, '*');

function show(showing: Showing & { tap: string }): void {
  const { html, policy, scripts, title, tap } = showing;
  const frame = Object.assign(document.createElement('iframe'), { title });
  const post = (message: Fields) => frame.contentWindow?.postMessage(message, '*');
  const app = showing.call && hostApp(showing, post, toPanel);
  const applyTheme = () => {
    document.documentElement.style.colorScheme = showing.theme.mode;
    if (app) app.update();
    else post({ type: WIDGET.theme, ...showing.theme });
  };
  addEventListener('resize', () => app?.update());

  addEventListener('message', ({ source, data, ports: [port] }) => {
    const message = fieldsOf(data);
    if (source === parent) {
      Object.assign(showing, message);
      applyTheme();
    } else if (source !== frame.contentWindow) return;
    else if (message.type === HELLO && port) port.onmessage = ({ data: report }) => report?.fromHost || toPanel({ report });
    // The document's tap lists each prompt, and nothing reads this port.
    else if (message.type === WIDGET.promptOffer) port?.postMessage({ type: WIDGET.promptReady });
    else if (app) app.receive(message);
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
  frame.srcdoc = (scripts ? `<script>${tap.trim()}//# sourceURL=rich-output</script>` : '') + html;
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
