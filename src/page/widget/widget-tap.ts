import { isFirst, quietly } from '../channel.ts';
import { isEmbed } from './is-embed.ts';
import { watchDocument } from './watch-document.ts';

/** Runs in every iframe of an enabled site, and does nothing in one that is not an embed. */
export function installWidgetTap(): void {
  // One that comes after the document's scripts has missed their errors, and its silence would earn a tick.
  const isLate = document.readyState === 'interactive' || document.readyState === 'complete';
  quietly(() => top && !isLate && isEmbed() && isFirst() && watchDocument(top));
}
