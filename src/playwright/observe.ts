import fs from 'node:fs';
import path from 'node:path';
import type { Page, Request } from '@playwright/test';
import type { Ask } from '../events/ask.ts';
import type { HttpEvent, TraceEvent } from '../events/event.ts';
import { validEvents } from '../events/lines.ts';
import { parseUrl } from '../general/fields.ts';
import { SANDBOX_PATH } from '../openclaw/widget-protocol.ts';
import { CHANNEL } from '../page/channel.ts';
import { askRecorder, HeldLoads } from '../page/held-loads.ts';
import { iframeLoad } from '../page/iframe-load.ts';
import { buildOf } from './paths.ts';
import { unlisted } from './steps.ts';

const BINDING = '__richOutputWatch';

const built = (name: string) => fs.readFileSync(path.join(buildOf('chrome'), name), 'utf8');

/**
 * Playwright's init scripts can reach a sandboxed `srcdoc` frame after its own scripts have run. So the widget sandbox
 * puts the tap before each document, on no line of its own and leaving no element behind. This runs in the page.
 */
function tapSandboxedDocuments(tap: string): void {
  const native = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, 'srcdoc');
  const text = JSON.stringify(tap).replaceAll('<', '\\u003c');
  const run = `const tap = document.createElement('script'); tap.text = ${text}; document.head.append(tap); tap.remove()`;
  Object.defineProperty(HTMLIFrameElement.prototype, 'srcdoc', {
    ...native,
    set(html: string) {
      native?.set?.call(this, `<script>{${run}; document.currentScript.remove()}</script>${html}`);
    },
  });
}

const embedScript = () =>
  ['widget.js', 'look.js'].map((name) => `(() => {\n${built(name).replace(/^\/\/# sourceMappingURL.*/m, '')}\n})();`).join('');

/** The extension's own page scripts, with a binding in place of its bridge. */
const pageScript = () => `if (window === top) {
  const send = (lines) => window.${BINDING}(lines).catch(() => {});
  send();
  document.addEventListener('${CHANNEL.events}', ({ detail }) => send(String(detail)));
  window.addEventListener('beforeunload', () => document.dispatchEvent(new Event('${CHANNEL.hurry}')));
  document.addEventListener('${CHANNEL.wake}', () => {\n${built('recorder.js')}\n}, { once: true });
  (() => {\n${built('tap.js')}\n})();
} else if (location.pathname === '${SANDBOX_PATH}') {
  (${tapSandboxedDocuments})(${JSON.stringify(`${embedScript()}//# sourceURL=rich-output`)});
} else {\n${embedScript()}\n}`;

function observeIframes(page: Page, report: (load: HttpEvent) => void): void {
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
  const loads = new HeldLoads((question) => unlisted(page, () => page.evaluate(askRecorder, question)), report);
  observeIframes(page, (load) => loads.add(load));
  await page.exposeBinding(BINDING, ({ frame }, lines: unknown) => {
    if (frame !== page.mainFrame()) return;
    if (typeof lines !== 'string') return report({ kind: 'page', time: Date.now(), origin: parseUrl(frame.url())?.origin ?? '' });
    for (const event of validEvents(lines.split('\n').map((line) => line.slice(line.indexOf('\t') + 1)))) report(event);
    loads.release();
  });
  await page.addInitScript(pageScript());
}

/** Hands the recorder one of the fixed questions, as the extension's bridge does. */
export async function askPage(page: Page, ask: Ask): Promise<void> {
  const question = { name: CHANNEL.ask, detail: JSON.stringify(ask) };
  await unlisted(page, () =>
    page.evaluate(({ name, detail }) => document.dispatchEvent(new CustomEvent(name, { detail })), question),
  );
}
