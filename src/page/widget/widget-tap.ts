import { EMBED_PATH, SANDBOX_PATH } from '../../openclaw/widget-protocol.ts';
import { isFirst, quietly } from '../channel.ts';
import { watchDocument } from './watch-document.ts';

function isEmbed(): boolean {
  if (window === top) return false;
  if (parent === top) return EMBED_PATH.test(location.pathname);
  // The sandbox starts with an about:blank frame, which is no widget.
  return parent.parent === top && location.href === 'about:srcdoc' && new URL(document.baseURI).pathname === SANDBOX_PATH;
}

/** Runs in every iframe of an enabled site, and does nothing in one that is not an embed. */
export function installWidgetTap(): void {
  quietly(() => top && isEmbed() && isFirst() && watchDocument(top));
}
