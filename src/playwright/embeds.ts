import type { FrameLocator, Page } from '@playwright/test';
import type { Preview } from '../normalizer/types.ts';
import { appNameOf, embedKeyOf } from '../openclaw/embed-target.ts';
import { SELECTORS } from '../openclaw/selectors.ts';
import { quote } from '../problems/problem.ts';
import type { Turn } from '../turns/turn.ts';

/** Every name by which a test may know an embed. In a tool's name, a server's has a dash for each character that cannot stand there. */
export function namesOf(preview: Preview | undefined): string[] {
  const app = appNameOf(preview)?.replace(/[^\w-]/g, '-');
  const names = [app, preview?.title, preview?.boardWidgetName, preview?.viewId, preview?.url, preview?.mcpApp?.toolName];
  return names.filter((name) => name !== undefined);
}

/** A sentence for a name that matched none. */
export function namesThereAre(embeds: { preview?: Preview }[]): string {
  const names = new Set(embeds.flatMap(({ preview }) => namesOf(preview).slice(0, preview?.mcpApp ? 1 : 2)));
  return names.size ? `The embeds are named ${[...names].map(quote).join(', ')}.` : 'There is no embed.';
}

export const EMBED_ENGINE = 'rich-output-embed';

/** The page keeps an embed's id in a property, which no CSS selector can see. This runs in the page. */
function embedEngine(selectors: { embed: string; embedHost: string; hiddenPane: string }) {
  const queryAll = (root: ParentNode, encoded: string) =>
    [...root.querySelectorAll(selectors.embed)].flatMap((embed) => {
      const host = embed.querySelector<Element & { docId?: string; viewId?: string }>(selectors.embedHost);
      const iframe = (host?.shadowRoot ?? embed).querySelector('iframe');
      const key = decodeURIComponent(encoded);
      const isIt = host
        ? (host.docId ?? host.viewId) === key
        : decodeURIComponent(iframe?.src.split(/[?#]/)[0] ?? '').endsWith(key);
      return iframe && isIt && !embed.closest(selectors.hiddenPane) ? iframe : [];
    });
  return { queryAll, query: (root: ParentNode, encoded: string) => queryAll(root, encoded)[0] };
}

export const embedEngineSource = (): string => `(${embedEngine})(${JSON.stringify(SELECTORS)})`;

/** The document of the newest embed that has a name. */
export function embedFrame(page: Page, turns: Turn[], name: string): FrameLocator {
  const turn = turns.findLast(({ embeds }) => embeds.some(({ preview }) => namesOf(preview).includes(name)));
  const { target } = turn?.embeds.findLast(({ preview }) => namesOf(preview).includes(name)) ?? {};
  if (!turn) throw new Error(`No embed is named ${quote(name)}. ${namesThereAre(turns.flatMap(({ embeds }) => embeds))}`);
  if (!target)
    throw new Error(`The page makes no frame for ${quote(name)}: ${turn.findings.map(({ message }) => message).join(' ')}`);
  const outer = page
    .locator(`${EMBED_ENGINE}=${encodeURIComponent(embedKeyOf(target))}`)
    .last()
    .contentFrame();
  const isSandboxed = target.kind === 'mcp-app' || (target.kind === 'by-id' && turn.settings.config?.embedSandbox !== 'strict');
  return isSandboxed ? outer.locator('iframe').contentFrame() : outer;
}
