import { decodePercent, parseUrl } from '../general/fields.ts';

/** Which of the gateway's HTTP routes a URL is, whatever base path or capability stands before it. */
export type Route =
  | { name: 'config' | 'sandbox' }
  | { name: 'check' | 'file'; source: string }
  | { name: 'artifact'; id: string }
  | { name: 'canvas'; path: string; capability?: string }
  | { name: 'other'; href: string };

export function routeOf(address: string): Route {
  const url = parseUrl(address, 'http://localhost');
  if (!url) return { name: 'other', href: address };
  const { pathname, searchParams } = url;
  if (pathname.endsWith('/control-ui-config.json')) return { name: 'config' };
  if (pathname.endsWith('/mcp-app-sandbox')) return { name: 'sandbox' };
  if (pathname.endsWith('/__openclaw__/assistant-media'))
    return { name: searchParams.has('meta') ? 'check' : 'file', source: searchParams.get('source') ?? '' };
  const artifact = /\/api\/chat\/media\/outgoing\/[^/]+\/([^/]+)/.exec(pathname);
  if (artifact?.[1]) return { name: 'artifact', id: artifact[1] };
  const canvasAt = pathname.search(/\/__openclaw__\/(?:canvas|a2ui)(?:\/|$)/);
  if (canvasAt < 0) return { name: 'other', href: url.origin + pathname };
  const path = pathname.slice(canvasAt);
  return { name: 'canvas', path: decodePercent(path) ?? path, capability: capabilityOf(pathname) };
}

export const capabilityOf = (url: string): string | undefined => /\/__openclaw__\/cap\/([^/?#]+)/.exec(url)?.[1];

export const isCanvasPath = (path: string): boolean => /^\/__openclaw__\/(?:canvas|a2ui)(?:\/|$)/.test(path);

export const documentPath = (id: string, file = 'index.html'): string =>
  `/__openclaw__/canvas/documents/${encodeURIComponent(id.toWellFormed())}/${file}`;

export const documentIdOf = (path: string): string | undefined => /\/__openclaw__\/canvas\/documents\/([^/]+)\//.exec(path)?.[1];

export const hasTicket = (url: string): boolean => url.includes('mediaTicket=');

/** What tells one file from another, and what a preview needs in order to load it. */
const MEDIA_PARAMETER = /^(?:meta=1$|(?:source|mediaTicket|sessionKey|agentId)=)/;

/** As much of a request's address as is read: no user, no fragment, and no query but that of the gateway's media routes. */
export function readPartOf(address: string): string {
  const [, place = '', query = ''] = /^([^?#]*)(?:\?([^#]*))?/.exec(address) ?? [];
  const isMedia = /^(?:check|file|artifact)$/.test(routeOf(address).name);
  const parameters = isMedia ? query.split('&').filter((parameter) => MEDIA_PARAMETER.test(parameter)) : [];
  return place.replace(/^(\w+:\/\/)[^/]*@/, '$1') + (parameters.length ? `?${parameters.join('&')}` : '');
}

/** Where the gateway's routes begin, given the address of its settings. */
export const baseOf = (configUrl: string): string => configUrl.replace(/(?:\/__openclaw)?\/control-ui-config\.json.*$/, '');

export function fileCheckPath(source: string, sessionKey: string): string {
  const query = new URLSearchParams({ source, sessionKey, agentId: sessionKey.split(':')[1] ?? 'main', meta: '1' });
  return `/__openclaw__/assistant-media?${query}`;
}

/** The parts of the gateway's own addresses that grant access. Each pattern ends in the secret. */
export const GRANTS = [
  /(?:\/|%2F)__openclaw__(?:\/|%2F)cap(?:\/|%2F)([\w-]+)/gi,
  /(?:\b(?:oc_cap|mediaTicket|viewTicket)|(?<=(?:^|[^&])[?&#]|%3F|%26)bt)(?:=|%3D)([\w.-]{6,})/g,
  /\b(v1\.[\w-]{16}[\w.-]*)/g,
  /\/api\/artifacts\/download\/([\w-]+(?:\/[\w.-]+)?)/g,
];

/** Rewrites an address, and apart from it the file that it names, if it is a file's check or download. */
export function rewriteAddress(address: string, rest: (text: string) => string, file: (source: string) => string): string {
  const route = address.includes('source=') ? routeOf(address) : undefined;
  if (!route || !('source' in route)) return rest(address);
  const parameter = /(?<=[?&])source=[^&#]*/;
  return rest(address.replace(parameter, 'source=')).replace(parameter, () =>
    new URLSearchParams({ source: file(route.source) }).toString(),
  );
}

export const chatPath = (basePath: string, sessionKey: string): string =>
  `${basePath}/chat?session=${encodeURIComponent(sessionKey)}`;
export const namesSession = (url: string): boolean => /[?&]session=|\/chat\/[^?#]/.test(url);
