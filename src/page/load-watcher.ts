import type { HttpEvent, TraceEvent } from '../events/event.ts';
import { routeOf } from '../openclaw/routes.ts';
import { SELECTORS } from '../openclaw/selectors.ts';
import { quietly } from './channel.ts';

/** An element's error can come before the timing entry that has its status. */
const TIMING_LAG = 200;

const isMediaUrl = (url: string) => /^(?:file|artifact)$/.test(routeOf(url).name);

/** Reports what fetch does not show: loads by elements, and policy violations. */
export function watchLoads(report: (event: TraceEvent) => void): void {
  let recent: HttpEvent[] = [];
  /** The addresses whose element has just failed. A player makes several requests, so more than one entry may follow. */
  const justFailed = new Set<string>();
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
        // A good status alone would pass for a file that works.
        if (justFailed.has(event.url)) reportError(event.url, event);
        else report(event);
      }
    }),
  ).observe({ type: 'resource', buffered: true });

  const reportError = (url: string, timed?: HttpEvent) => {
    const untimed = { kind: 'http', via: 'element', url, status: 0, credential: 'none' } as const;
    report({ ...(timed ?? untimed), time: Date.now(), error: 'the element could not load it' });
  };

  const onElement = ({ target }: Event) => {
    const url = target instanceof HTMLImageElement || target instanceof HTMLMediaElement ? target.currentSrc || target.src : '';
    const remote = url.startsWith('https:') && (target as Element).closest(SELECTORS.bubble);
    if (!isMediaUrl(url) && !remote) return;
    const timed = recent.findLast((event) => event.url === url);
    if (timed) reportError(url, timed);
    justFailed.add(url);
    setTimeout(() => {
      justFailed.delete(url);
      if (!recent.some((event) => event.url === url)) reportError(url);
    }, TIMING_LAG);
  };
  document.addEventListener('error', (event) => quietly(() => onElement(event)), true);

  document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, disposition, isTrusted }) => {
    if (isTrusted && disposition === 'enforce' && /^https?:/.test(blockedURI))
      report({ kind: 'csp', time: Date.now(), directive: effectiveDirective, url: blockedURI });
  });
}
