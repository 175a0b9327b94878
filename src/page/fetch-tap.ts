import { GATEWAY_ROUTE, ROUTE_WITH_BODY } from '../openclaw/watched-routes.ts';
import { quietly } from './channel.ts';
import type { ObservationQueue } from './observation.ts';

function describe([input, init]: Parameters<typeof fetch>): { url: string; authorization: string | null } | undefined {
  const request = input instanceof Request ? input : undefined;
  const url = request?.url ?? (input instanceof URL ? input.href : input);
  if (typeof url !== 'string' || !GATEWAY_ROUTE.test(url)) return undefined;
  return {
    url: new URL(url, document.baseURI).href,
    authorization: new Headers(init?.headers ?? request?.headers).get('authorization'),
  };
}

/** Reports one request's outcome. The page's own response is left unread. */
export function reportFetch(
  queue: ObservationQueue,
  request: { url: string; authorization: string | null; asked?: boolean },
  outcome: Promise<Response>,
): Promise<Response> {
  const report = (result: { response?: Response; body?: string; error?: string }) =>
    queue.push({ kind: 'fetch', time: Date.now(), ...request, ...result });
  // The page gets the derived promise, so a rejection that it does not handle is still reported to it as unhandled.
  return outcome.then(
    (response) => {
      quietly(() => {
        if (!response.ok || !ROUTE_WITH_BODY.test(request.url) || !response.headers.get('content-type')?.includes('json'))
          return report({ response });
        const withBody = (body?: unknown) =>
          quietly(() => report({ response, body: typeof body === 'string' ? body : undefined }));
        response.clone().text().then(withBody, withBody);
      });
      return response;
    },
    (error: unknown) => {
      quietly(() => report({ error: error instanceof Error ? error.name : 'aborted' }));
      throw error;
    },
  );
}

/** Watches requests for the gateway's config and media. Any other call returns the native promise itself. */
export function tapFetch(queue: ObservationQueue): typeof fetch {
  const native = window.fetch;
  window.fetch = new Proxy(native, {
    apply(target, self, args: Parameters<typeof fetch>) {
      let outcome: Promise<Response> = Reflect.apply(target, self, args);
      quietly(() => {
        const request = describe(args);
        if (request) outcome = reportFetch(queue, request, outcome);
      });
      return outcome;
    },
  });
  return native.bind(window);
}
