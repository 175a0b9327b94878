import type { HttpEvent, TraceEvent } from '../events/event.ts';
import { fieldsOf } from '../general/fields.ts';
import { routeOf } from '../openclaw/routes.ts';
import { SELECTORS } from '../openclaw/selectors.ts';
import { SANDBOX_LOADED, SANDBOX_READY } from '../openclaw/widget-protocol.ts';
import { quietly } from './channel.ts';

/** An element's error can come before the timing entry that has its status. */
const TIMING_LAG = 200;

const isMediaUrl = (url: string) => /^(?:file|artifact)$/.test(routeOf(url).name);

/** Reports what fetch does not show: loads by elements, policy violations and the widget proxy's messages. */
export function watchLoads(report: (event: TraceEvent) => void): void {
  let recent: HttpEvent[] = [];
  new PerformanceObserver((list) =>
    quietly(() => {
      for (const entry of list.getEntries() as (PerformanceResourceTiming & { contentType?: string })[]) {
        if (!/^(?:img|audio|video)$/.test(entry.initiatorType) || !isMediaUrl(entry.name) || !entry.responseStatus) continue;
        const event: HttpEvent = {
          kind: 'http',
          time: Date.now(),
          via: 'element',
          url: entry.name,
          status: entry.responseStatus,
          credential: 'none',
          contentType: entry.contentType || undefined,
        };
        recent = [...recent.slice(-20), event];
        report(event);
      }
    }),
  ).observe({ type: 'resource', buffered: true });

  const onElement = ({ target, type }: Event) => {
    const url = target instanceof HTMLImageElement || target instanceof HTMLMediaElement ? target.currentSrc || target.src : '';
    const remote = url.startsWith('https:') && (target as Element).closest(SELECTORS.bubble);
    if (type === 'error' && (isMediaUrl(url) || remote)) {
      setTimeout(() => {
        const timed = recent.findLast((event) => event.url === url);
        report({
          kind: 'http',
          via: 'element',
          url,
          status: 0,
          credential: 'none',
          ...timed,
          time: Date.now(),
          error: 'the element could not load it',
        });
      }, TIMING_LAG);
    }
  };
  document.addEventListener('error', (event) => quietly(() => onElement(event)), true);

  document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, disposition, isTrusted }) => {
    if (isTrusted && disposition === 'enforce' && /^https?:/.test(blockedURI))
      report({ kind: 'csp', time: Date.now(), directive: effectiveDirective, url: blockedURI });
  });

  window.addEventListener('message', ({ data, source, origin }) =>
    quietly(() => {
      const { method } = fieldsOf(data);
      if (method !== SANDBOX_READY && method !== SANDBOX_LOADED) return;
      // Any frame can post a message; only one that the page pointed at the proxy speaks for it.
      const frame = [...document.querySelectorAll('iframe')].find(({ contentWindow }) => contentWindow === source);
      if (frame && routeOf(frame.src).name === 'sandbox' && new URL(frame.src).origin === origin)
        report({ kind: 'proxy', time: Date.now(), origin, message: method });
    }),
  );
}
