/** The public hosts that the gateway's widget policy can list. A page cannot add to them. */
export const WIDGET_HOSTS = [
  'cdnjs.cloudflare.com',
  'cdn.jsdelivr.net',
  'esm.sh',
  'unpkg.com',
  'fonts.googleapis.com',
  'fonts.gstatic.com',
  'fonts.bunny.net',
].map((host) => `https://${host}`);

/** What the widget sandbox tells the page. Being ready says nothing of the document, which it may yet refuse. */
export const SANDBOX_READY = 'ui/notifications/sandbox-proxy-ready';
export const SANDBOX_LOADED = 'ui/notifications/sandbox-resource-loaded';

/** The types of the messages between a widget and its host. */
export const WIDGET = {
  size: 'openclaw:widget-size',
  theme: 'openclaw:widget-theme',
  chatHost: 'openclaw:widget-chat-host',
  promptOffer: 'openclaw:widget-prompt-offer',
  promptReady: 'openclaw:widget-prompt-host-ready',
  prompt: 'openclaw:widget-prompt',
} as const;

/** The page fires this at a widget's iframe when it takes a prompt. */
export const PROMPT_TAKEN = 'openclaw-widget-prompt';
export const HEIGHTS = { usual: 420, least: 48, most: 8000 };
/** Of show_widget's widget_code, in characters. */
export const LONGEST_WIDGET = 262_144;
export const APP_HEIGHTS = { usual: 600, least: 160, most: 1200 };

/** Why the page would drop a prompt for its words alone. */
export function promptFault(prompt: string): string | undefined {
  const text = prompt.trim();
  if (!text) return 'it is empty';
  if (text.startsWith('/')) return 'it starts with a slash';
  return text.length > 4000 ? 'it is over 4,000 characters' : undefined;
}

/** A document that is loaded by URL, and one that the sandbox holds. */
export const EMBED_PATH = /\/__openclaw__\/(?:canvas|a2ui)(?:\/|$)/;
export const SANDBOX_PATH = '/mcp-app-sandbox';
/** Words by which to know the script of show_widget's wrapper that defines `sendPrompt`. */
export const WRAPPER_MARK = 'define(window,"sendPrompt"';

/** The methods between an MCP App and its host. */
export const APP = {
  initialize: 'ui/initialize',
  initialized: 'ui/notifications/initialized',
  input: 'ui/notifications/tool-input',
  result: 'ui/notifications/tool-result',
  size: 'ui/notifications/size-changed',
  call: 'tools/call',
  read: 'resources/read',
  message: 'ui/message',
  download: 'ui/download-file',
  ping: 'ping',
  displayMode: 'ui/request-display-mode',
  contextChanged: 'ui/notifications/host-context-changed',
} as const;

/** How long the page waits for an App's handshake. */
export const HANDSHAKE_TIME = 15_000;

export const APP_PROTOCOL = '2026-01-26';
