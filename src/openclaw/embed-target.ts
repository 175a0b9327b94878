import { releaseFor } from './releases.ts';
import { documentPath, routeOf } from './routes.ts';
import { isYouTubeVideo } from './youtube.ts';

/** How the Control UI gets what it shows for an embed. */
export type EmbedTarget =
  /** It asks the socket for the HTML, and runs that in the widget sandbox. */
  | { kind: 'by-id'; docId: string }
  | { kind: 'by-url'; url: string }
  | { kind: 'mcp-app'; viewId: string }
  | { kind: 'youtube'; url: string };

/** Stands for the id of a YouTube card in the page, whose own properties are not known. */
export const YOUTUBE_CARD = 'youtube';

export type TargetOf<Kind extends EmbedTarget['kind']> = Extract<EmbedTarget, { kind: Kind }>;

interface Addressed {
  url?: string;
  viewId?: string;
  sandbox?: string;
  title?: string;
  mcpApp?: { viewId?: string; serverName?: string; toolName?: string };
}

export function targetOf({ url, viewId, sandbox, mcpApp }: Addressed, release: string): EmbedTarget | undefined {
  if (mcpApp?.viewId) return { kind: 'mcp-app', viewId: mcpApp.viewId };
  if (!url) return undefined;
  if (releaseFor(release).rules.youTubeCards && isYouTubeVideo(url)) return { kind: 'youtube', url };
  const mayLoadById = releaseFor(release).page.loadsById && sandbox !== 'strict' && viewId && /^[\w.-]+$/.test(viewId);
  const isOwnDocument = mayLoadById && url.startsWith(documentPath(viewId, ''));
  return isOwnDocument ? { kind: 'by-id', docId: viewId } : { kind: 'by-url', url };
}

/** One name for an embed, in the reply and in the page. */
export function embedKeyOf(target: EmbedTarget): string {
  if (!('url' in target)) return target.kind === 'by-id' ? target.docId : target.viewId;
  const route = routeOf(target.url);
  return route.name === 'canvas' ? route.path : (target.url.split(/[?#]/)[0] ?? '');
}

/** An MCP App's id means nothing to its author, who knows it by the name that the model calls. */
export const appNameOf = ({ mcpApp }: Addressed = {}): string | undefined =>
  mcpApp?.serverName && mcpApp.toolName ? `${mcpApp.serverName}__${mcpApp.toolName}` : undefined;

/** What the reply calls an embed. */
export const embedNameOf = (preview?: Addressed): string | undefined =>
  appNameOf(preview) ?? preview?.viewId ?? preview?.url ?? preview?.title;

/** What a reader calls it. */
export const embedTitleOf = (preview?: Addressed): string | undefined =>
  appNameOf(preview) ?? preview?.title ?? embedNameOf(preview);
