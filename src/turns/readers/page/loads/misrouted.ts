import type { HttpEvent } from '../../../../events/event.ts';
import { parseUrl } from '../../../../general/fields.ts';
import { documentIdOf, routeOf } from '../../../../openclaw/routes.ts';
import type { ObservedTurn } from '../../../receipts/observed-turn.ts';

export const pathOf = (url: string): string => parseUrl(url, 'http://localhost')?.pathname ?? url;

/** The remedy when the page is served under a prefix that the gateway does not know of. */
function basePathAdvice({ url }: HttpEvent, { gateway, record }: ObservedTurn): string | undefined {
  const prefix = pathOf(gateway.socketUrl ?? '/').replace(/\/$/, '');
  if (!prefix || pathOf(url).startsWith(`${prefix}/`)) return undefined;
  if (routeOf(url).name !== 'canvas' && record.settings.config?.basePath !== prefix)
    return `Set gateway.controlUi.basePath to "${prefix}", which the page is under, and have the proxy keep that prefix.`;
  return `Have the proxy forward /__openclaw__/ as well as ${prefix}/, since the gateway puts no base path before this address.`;
}

export function notFoundAdvice(request: HttpEvent, turn: ObservedTurn): string | undefined {
  const route = routeOf(request.url);
  if (route.name === 'other') return 'Correct the address.';
  // The gateway's own 404 is plain text; a proxy's is a web page.
  const byGateway = request.contentType?.startsWith('text/plain');
  if (byGateway && route.name === 'artifact' && pathOf(request.url).endsWith('/thumbnail'))
    return (
      basePathAdvice(request, turn) ??
      'Write the whole picture before the reply ends, since the gateway has no thumbnail for one that is cut short. If it is whole, check that a proxy forwards /api/chat/media/.'
    );
  if (route.name !== 'canvas' || !byGateway) return basePathAdvice(request, turn);
  const id = documentIdOf(route.path);
  const file = route.path.replace('/__openclaw__/', '');
  if (!id) return 'Save the page as canvas/documents/<id>/index.html in the state folder, and embed that path.';
  return `Save the page as ${file} in the state folder; a picture or other file goes on a MEDIA: line instead.`;
}

export const webPageAdvice = (request: HttpEvent, turn: ObservedTurn): string | undefined =>
  routeOf(request.url).name === 'other' ? 'Link to the file itself, not to a page about it.' : basePathAdvice(request, turn);

/** Browsers let an https page load plain http only from loopback. */
export function isMixedContent(address: string | undefined, { gateway }: ObservedTurn): boolean {
  const url = parseUrl(address ?? '');
  const isLoopback = /^(?:127\.[\d.]+|\[::1\]|(?:.*\.)?localhost)$/.test(url?.hostname ?? '');
  return gateway.socketUrl?.startsWith('wss:') === true && url?.protocol === 'http:' && !isLoopback;
}
