import { parseUrl } from '../general/fields.ts';

/** Granted at install. */
export const LOOPBACK = ['localhost', '*.localhost', '127.0.0.1', '[::1]'].flatMap((host) => [
  `http://${host}/*`,
  `https://${host}/*`,
]);

export const PAGE_SCRIPTS = [
  { file: 'tap.js', world: 'MAIN', inIframes: false },
  { file: 'bridge.js', world: 'ISOLATED', inIframes: false },
  { file: 'widget.js', world: 'MAIN', inIframes: true },
] as const;

/** The match pattern for one host. It has no port: Firefox grants a pattern with one and then never injects. */
export function sitePattern(address: string): string | undefined {
  const url = parseUrl(address);
  return url && /^https?:$/.test(url.protocol) && !url.hostname.includes('*') ? `${url.protocol}//${url.hostname}/*` : undefined;
}

export const siteName = (pattern: string): string => pattern.replace(/\/\*$/, '');
