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
  // One that comes after the document's scripts has missed their errors, and its silence would earn a tick.
  const isLate = document.readyState === 'interactive' || document.readyState === 'complete';
  quietly(() => top && !isLate && isEmbed() && isFirst() && watchDocument(top));
}
