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
