import type { ConsoleEntry } from '../../../events/widget.ts';
import { parseUrl } from '../../../general/fields.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import { WIDGET_HOSTS } from '../../../openclaw/widget-protocol.ts';

export const WITHOUT_EVAL = 'Use a build that needs no eval, new Function or WebAssembly, which no setting allows.';

/** An MCP App has no list of CDNs: its resource declares what it may reach. */
function appAdvice(directive: string, origin: string): string {
  if (directive === 'connect-src') return `Add ${origin} to _meta.ui.csp.connectDomains of the App’s resource.`;
  return `Add ${origin} to _meta.ui.csp.resourceDomains of the App’s resource, or put it inline.`;
}

/** The remedy for what a document's policy has blocked. Each directive allows something else. */
export function blockedAdvice({ text, detail: directive = '' }: ConsoleEntry, target: EmbedTarget): string {
  const url = parseUrl(text);
  const isWeb = url !== undefined && /^(?:https?|wss?):$/.test(url.protocol);
  if (target.kind === 'mcp-app' && isWeb && /^(?:connect|script|style|img|font|media)-src/.test(directive))
    return appAdvice(directive, url.origin);
  if (directive === 'connect-src') return 'Write the data into the document’s own script, since it can fetch from nowhere.';
  if (directive === 'img-src') return 'Put the picture in a data: URL, or draw it as inline SVG.';
  if (directive === 'media-src')
    return url?.protocol === 'http:' ? 'Use its https address, or a data: URL.' : 'Put it in a data: URL.';
  if (!/^(?:script|style|font)-src/.test(directive)) return 'Do without it, since no setting allows it.';
  if (!isWeb || WIDGET_HOSTS.includes(url.origin)) return 'Put it inline.';
  return 'Put it inline, or load it by https from cdn.jsdelivr.net, cdnjs.cloudflare.com, unpkg.com or esm.sh.';
}
