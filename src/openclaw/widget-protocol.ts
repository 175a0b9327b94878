/** What the widget sandbox tells the page. Being ready says nothing of the document, which it may yet refuse. */
export const SANDBOX_READY = 'ui/notifications/sandbox-proxy-ready';
export const SANDBOX_LOADED = 'ui/notifications/sandbox-resource-loaded';
