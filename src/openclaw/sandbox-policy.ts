import { fieldsOf, parseJson, parseUrl, stringsOf } from '../general/fields.ts';

/** The sources that the sandbox's policy allows one document, besides inline code and data: URLs. */
export type AllowedHosts = Record<'resources' | 'media' | 'connections' | 'frames' | 'bases', string[]>;

/** Anything else could add a directive of its own to a policy. */
const SOURCE = /^(?:(?:https?|wss?):\/\/(?:(?:\*\.)?[\w.-]+|\[[\da-f:.]+\])(?::\d+)?|https:|blob:)$/i;

function decoded(base64url: string): unknown {
  try {
    return parseJson(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')));
  } catch {
    return undefined;
  }
}

/** The sandbox's address carries them in its query. */
export function allowedHosts(sandboxUrl = ''): AllowedHosts {
  const declared = fieldsOf(decoded(parseUrl(sandboxUrl, 'http://localhost')?.searchParams.get('csp') ?? ''));
  const { resourceDomains, mediaDomains = resourceDomains, connectDomains, frameDomains, baseUriDomains } = declared;
  const valid = (list: unknown) => stringsOf(list).filter((source) => SOURCE.test(source));
  return {
    resources: valid(resourceDomains),
    media: valid(mediaDomains),
    connections: valid(connectDomains),
    frames: valid(frameDomains),
    bases: valid(baseUriDomains),
  };
}
