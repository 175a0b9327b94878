import fs from 'node:fs';
import path from 'node:path';
import type { Page, Request } from '@playwright/test';
import type { TraceEvent } from '../events/event.ts';
import { validEvents } from '../events/lines.ts';
import { parseUrl } from '../general/fields.ts';
import { CHANNEL } from '../page/channel.ts';
import { iframeLoad } from '../page/iframe-load.ts';
import { buildOf } from './paths.ts';

const BINDING = '__richOutputWatch';

const built = (name: string) => fs.readFileSync(path.join(buildOf('chrome'), name), 'utf8');

/** The extension's own page scripts, with a binding in place of its bridge. */
const pageScript = () => `if (window === top) {
  const send = (lines) => window.${BINDING}(lines).catch(() => {});
  send();
  document.addEventListener('${CHANNEL.events}', ({ detail }) => send(String(detail)));
  window.addEventListener('beforeunload', () => document.dispatchEvent(new Event('${CHANNEL.hurry}')));
  document.addEventListener('${CHANNEL.wake}', () => {\n${built('recorder.js')}\n}, { once: true });
  (() => {\n${built('tap.js')}\n})();
} else (() => {\n${built('widget.js')}\n})();`;

function observeIframes(page: Page, report: (event: TraceEvent) => void): void {
  const isEmbed = (request: Request) => {
    try {
      return (
        request.isNavigationRequest() && request.url().startsWith('http') && request.frame().parentFrame() === page.mainFrame()
      );
    } catch {
      // A popup's first request has no frame yet.
      return false;
    }
  };
  page.on('response', (response) => {
    if (!isEmbed(response.request())) return;
    const [url, status, fields] = [response.url(), response.status(), response.headers()];
    const headers = Object.entries(fields).map(([name, value]) => ({ name, value }));
    const redirect = status >= 300 && status < 400 && fields.location ? parseUrl(fields.location, url)?.href : undefined;
    report(iframeLoad({ url, time: Date.now(), status, headers, redirect }));
  });
  page.on('requestfailed', (request) => {
    if (isEmbed(request)) report(iframeLoad({ url: request.url(), time: Date.now(), error: request.failure()?.errorText }));
  });
}

/** Reports the events of every document that the page loads from now on. */
export async function observe(page: Page, report: (event: TraceEvent) => void): Promise<void> {
  observeIframes(page, report);
  await page.exposeBinding(BINDING, ({ frame }, lines: unknown) => {
    if (frame !== page.mainFrame()) return;
    if (typeof lines !== 'string') return report({ kind: 'page', time: Date.now(), origin: parseUrl(frame.url())?.origin ?? '' });
    for (const event of validEvents(lines.split('\n').map((line) => line.slice(line.indexOf('\t') + 1)))) report(event);
  });
  await page.addInitScript(pageScript());
}
