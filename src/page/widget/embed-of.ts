import { embedKeyOf } from '../../openclaw/embed-target.ts';
import { runOfRow, SELECTORS } from '../../openclaw/selectors.ts';
import { all, partsOfEmbed } from '../bubble.ts';
import { pinnedKey } from '../cards.ts';

export interface PageEmbed {
  key: string;
  runId?: string;
  iframe: HTMLIFrameElement;
  isApp: boolean;
}

/** The embed whose iframe holds a window. This is how a message comes to speak of its own sender alone. */
export function embedOf(window: unknown): PageEmbed | undefined {
  for (const element of all(document, SELECTORS.embed)) {
    const { id, iframe } = partsOfEmbed(element);
    if (!iframe || iframe.contentWindow !== window) continue;
    return {
      key: id ?? embedKeyOf({ kind: 'by-url', url: iframe.src }),
      runId: runOfRow(element.closest<HTMLElement>(SELECTORS.row)?.dataset.virtualRowKey),
      iframe,
      isApp: element.querySelector(SELECTORS.mcpApp) !== null,
    };
  }
  for (const widget of all(document, SELECTORS.pinned)) {
    const iframe = widget.querySelector('iframe');
    if (iframe && iframe.contentWindow === window) return { key: pinnedKey(widget), iframe, isApp: false };
  }
  return undefined;
}
