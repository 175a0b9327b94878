import { parseUrl } from '../general/fields.ts';
import { rulesFor } from '../openclaw/releases.ts';
import { isCanvasPath } from '../openclaw/routes.ts';
import type { Preview } from './types.ts';

export interface FrameOptions {
  release?: string;
  /** The capability URL from the gateway's hello. */
  surfaceUrl?: string;
  allowExternalEmbedUrls?: boolean;
  embedSandbox?: string;
}

const OWN_ORIGIN = 'http://localhost';

/** The address that the Control UI would frame, or why it frames none. */
export function frameAddress(
  written: string | undefined,
  allowExternal = false,
): { url: URL; own: boolean } | 'external' | 'path' {
  const url = written?.trim() ? parseUrl(written.trim(), OWN_ORIGIN) : undefined;
  if (url?.origin === OWN_ORIGIN) return isCanvasPath(url.pathname) ? { url, own: true } : 'path';
  if (!url || !/^https?:$/.test(url.protocol)) return 'path';
  return allowExternal ? { url, own: false } : 'external';
}

function frameUrl(preview: Partial<Preview>, { surfaceUrl, allowExternalEmbedUrls }: FrameOptions): string | null {
  const address = frameAddress(preview.url, allowExternalEmbedUrls);
  if (typeof address === 'string') return null;
  const { url, own } = address;
  const surface = surfaceUrl ? parseUrl(surfaceUrl) : undefined;
  const local = url.pathname + url.search + url.hash;
  if (!surface?.pathname.startsWith('/__openclaw__/cap') || !isCanvasPath(url.pathname)) return own ? local : url.href;
  const { protocol, username, password, host } = surface;
  return Object.assign(own ? new URL(local, OWN_ORIGIN) : url, {
    protocol,
    username,
    password,
    host,
    pathname: surface.pathname.replace(/\/{1,64}$/, '') + url.pathname,
  }).href;
}

/** The `src` and `sandbox` that the Control UI gives a preview's frame. A blocked one has no URL. */
export function resolveFrame(preview: Partial<Preview>, options: FrameOptions = {}): { url: string | null; sandbox: string } {
  const ceiling = rulesFor(options.release).richBlocks ? preview.sandbox : undefined;
  let sandbox = 'allow-scripts';
  if (options.embedSandbox === 'strict' || ceiling === 'strict') sandbox = '';
  else if (options.embedSandbox === 'trusted' && ceiling !== 'scripts') sandbox = 'allow-scripts allow-same-origin';
  return { url: frameUrl(preview, options), sandbox };
}
