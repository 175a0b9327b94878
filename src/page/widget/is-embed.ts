import { EMBED_PATH, SANDBOX_PATH } from '../../openclaw/widget-protocol.ts';

export function isEmbed(): boolean {
  if (window === top) return false;
  if (parent === top) return EMBED_PATH.test(location.pathname);
  // The sandbox starts with an about:blank frame, which is no widget.
  return parent.parent === top && location.href === 'about:srcdoc' && new URL(document.baseURI).pathname === SANDBOX_PATH;
}
