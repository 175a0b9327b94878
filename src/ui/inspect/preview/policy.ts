import { fieldsOf, parseJson, parseUrl, stringsOf } from '../../../general/fields.ts';
import { WIDGET_HOSTS } from '../../../openclaw/widget-protocol.ts';

const CLOSED = "default-src 'none'; frame-src 'none'; form-action 'none'; base-uri 'none'";

function declaredBy(sandboxUrl: string | undefined) {
  const encoded = parseUrl(sandboxUrl ?? '', 'http://localhost')?.searchParams.get('csp') ?? '';
  try {
    return fieldsOf(parseJson(atob(encoded.replaceAll('-', '+').replaceAll('_', '/'))));
  } catch {
    return {};
  }
}

/** A policy no wider than the one that the gateway's widget sandbox gives the same document. */
export function documentPolicy(sandboxUrl: string | undefined, scripts: boolean): string {
  if (!scripts) return `${CLOSED}; style-src 'unsafe-inline'; img-src data:`;
  const { resourceDomains, mediaDomains } = declaredBy(sandboxUrl);
  const hosts = WIDGET_HOSTS.filter((host) => stringsOf(resourceDomains).includes(host)).join(' ');
  const media = ['https:', 'blob:'].filter((scheme) => stringsOf(mediaDomains).includes(scheme)).join(' ');
  return `${CLOSED}; script-src 'unsafe-inline' ${hosts}; style-src 'unsafe-inline' ${hosts}; img-src data: ${hosts}; font-src ${hosts || "'none'"}; media-src data: ${media}`;
}
