import type { ConsoleEntry } from '../../../events/widget.ts';
import { parseUrl } from '../../../general/fields.ts';
import { type AllowedHosts, allowedHosts } from '../../../openclaw/sandbox-policy.ts';
import { WIDGET_HOSTS } from '../../../openclaw/widget-protocol.ts';

const CLOSED = "default-src 'none'; form-action 'none'";
const sources = (hosts: string[]) => hosts.join(' ') || "'none'";

/** A file can name any host, so its documents get only the public CDNs among those that they declare. */
export function hostsInPreview(sandboxUrl: string | undefined, isFromFile: boolean): AllowedHosts {
  const hosts = allowedHosts(sandboxUrl);
  if (!isFromFile) return hosts;
  const isPublic = (host: string) => WIDGET_HOSTS.includes(host) || host === 'https:' || host === 'blob:';
  return {
    resources: hosts.resources.filter(isPublic),
    media: hosts.media.filter(isPublic),
    connections: [],
    frames: [],
    bases: [],
  };
}

/** The policy that the gateway's sandbox gives a document with these hosts. */
export function documentPolicy({ resources, media, connections, frames, bases }: AllowedHosts, scripts: boolean): string {
  if (!scripts) return `${CLOSED}; base-uri 'none'; style-src 'unsafe-inline'; img-src data:`;
  const hosts = resources.join(' ');
  return [
    `${CLOSED}; script-src 'unsafe-inline' ${hosts}; style-src 'unsafe-inline' ${hosts}; img-src data: ${hosts}`,
    `font-src ${sources(resources)}; media-src data: ${media.join(' ')}; connect-src ${sources(connections)}`,
    `frame-src ${sources(frames)}; base-uri ${sources(bases)}`,
  ].join('; ');
}

const LIST_OF_DIRECTIVE: Record<string, keyof AllowedHosts> = {
  connect: 'connections',
  frame: 'frames',
  base: 'bases',
  media: 'media',
};

/** Whether these hosts would have let a blocked request through. */
export function allows(hosts: AllowedHosts, { text, detail = '' }: ConsoleEntry): boolean {
  const { origin = '', protocol } = parseUrl(text) ?? {};
  const matches = (source: string) => {
    const [scheme = '', domain] = source.split('*');
    return domain ? origin.startsWith(scheme) && origin.endsWith(domain) : source === origin || source === protocol;
  };
  return hosts[LIST_OF_DIRECTIVE[detail.split('-')[0] ?? ''] ?? 'resources'].some(matches);
}
