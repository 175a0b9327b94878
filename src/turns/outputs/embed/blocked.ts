import type { ConsoleEntry } from '../../../events/widget.ts';
import { parseUrl } from '../../../general/fields.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import { allowedHosts } from '../../../openclaw/sandbox-policy.ts';
import { authorsPart } from '../../../openclaw/widget-document.ts';
import { WIDGET_HOSTS } from '../../../openclaw/widget-protocol.ts';
import type { Given } from './tracer.ts';

export const WITHOUT_EVAL = 'Use a build that needs no eval, new Function or WebAssembly, which no setting allows.';

const APP_LISTS: Record<string, string> = { connect: 'connectDomains', frame: 'frameDomains', base: 'baseUriDomains' };
const SHOW_IT_AGAIN =
  'Have the model show the widget again: it was saved with the policy of an older release, and a new one allows this.';

/** An MCP App has no list of CDNs: its resource declares what it may reach. */
function appAdvice(directive: string, origin: string): string {
  const list = APP_LISTS[directive.split('-')[0] ?? ''];
  return `Add ${origin} to _meta.ui.csp.${list ?? 'resourceDomains'} of the App’s resource${list || directive === 'font-src' ? '' : ', or put it inline'}.`;
}

/** show_widget writes its release's policy into the document, where it stays after an upgrade. */
function isOutdatedPolicy(directive: string, url: URL | undefined, html: Given | undefined): boolean {
  const isAllowedNow =
    directive === 'media-src'
      ? url?.protocol === 'https:'
      : /^(?:script|style|font)-src/.test(directive) && WIDGET_HOSTS.includes(url?.origin ?? '');
  return (
    isAllowedNow && html !== undefined && authorsPart(html.html).start > 0 && allowedHosts(html.sandboxUrl).resources.length > 0
  );
}

/** The remedy for what a document's policy has blocked. Each directive allows something else. */
export function blockedAdvice({ text, detail: directive = '' }: ConsoleEntry, target: EmbedTarget, html?: Given): string {
  const url = parseUrl(text);
  const isWeb = url !== undefined && /^(?:https?|wss?):$/.test(url.protocol);
  if (target.kind === 'mcp-app' && isWeb && /^(?:connect|script|style|img|font|media|frame|base)-/.test(directive))
    return appAdvice(directive, url.origin);
  if (isOutdatedPolicy(directive, url, html)) return SHOW_IT_AGAIN;
  if (directive === 'font-src')
    return target.kind === 'mcp-app'
      ? 'Use a system font, or serve the font from a host in _meta.ui.csp.resourceDomains. A font in a data: URL is always blocked.'
      : 'Use a system font, or load it from fonts.googleapis.com or cdn.jsdelivr.net. A font in a data: URL is always blocked.';
  if (directive === 'connect-src') return 'Write the data into the document’s own script, since a widget cannot fetch anything.';
  if (directive === 'img-src') return 'Put the picture in a data: URL, or draw it as inline SVG.';
  if (directive === 'media-src')
    return url?.protocol === 'http:' ? 'Use its https address, or a data: URL.' : 'Put it in a data: URL.';
  if (!/^(?:script|style)-src/.test(directive)) return 'Remove that resource, since no setting allows it.';
  if (!isWeb || WIDGET_HOSTS.includes(url.origin)) return 'Put it inline.';
  return 'Put it inline, or load it by https from cdn.jsdelivr.net, cdnjs.cloudflare.com, unpkg.com or esm.sh.';
}
