import type { HttpEvent } from '../../../events/event.ts';
import { parseUrl } from '../../../general/fields.ts';
import { documentIdOf, routeOf } from '../../../openclaw/routes.ts';
import type { ObservedTurn } from '../check.ts';

export const pathOf = (url: string): string => parseUrl(url, 'http://localhost')?.pathname ?? url;

/** The remedy when the page is served under a prefix that the gateway does not know of. */
function basePathAdvice({ url }: HttpEvent, { gateway, record }: ObservedTurn): string | undefined {
  const prefix = pathOf(gateway.socketUrl ?? '/').replace(/\/$/, '');
  if (!prefix || pathOf(url).startsWith(`${prefix}/`)) return undefined;
  if (routeOf(url).name !== 'canvas' && record.settings.config?.basePath !== prefix)
    return `The page is under ${prefix}, and this request is not. Set gateway.controlUi.basePath to "${prefix}", and have the proxy keep that prefix.`;
  return `The gateway puts no base path before this address. Have the proxy forward /__openclaw__/ as well as ${prefix}/.`;
}

export function notFoundAdvice(request: HttpEvent, turn: ObservedTurn): string | undefined {
  const route = routeOf(request.url);
  if (route.name === 'other') return 'Correct the address.';
  // The gateway's own 404 is plain text; a proxy's is a web page.
  const byGateway = request.contentType?.startsWith('text/plain');
  if (route.name !== 'canvas' || !byGateway) return basePathAdvice(request, turn);
  const id = documentIdOf(route.path);
  const file = route.path.replace('/__openclaw__/', '');
  if (!id) return `The gateway has no ${file}. Save the page there, or correct the path.`;
  return `The gateway has no ${file} in its state folder. A ref names a canvas document; a picture or other file goes on a MEDIA: line.`;
}

export const webPageAdvice = (request: HttpEvent, turn: ObservedTurn): string | undefined =>
  routeOf(request.url).name === 'other' ? 'Link to the file itself, not to a page about it.' : basePathAdvice(request, turn);

/** Browsers let an https page load plain http only from loopback. */
export function isMixedContent(address: string | undefined, { gateway }: ObservedTurn): boolean {
  const url = parseUrl(address ?? '');
  const isLoopback = /^(?:127\.[\d.]+|\[::1\]|(?:.*\.)?localhost)$/.test(url?.hostname ?? '');
  return gateway.socketUrl?.startsWith('wss:') === true && url?.protocol === 'http:' && !isLoopback;
}
