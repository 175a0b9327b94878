import browser, { type WebRequest } from 'webextension-polyfill';
import type { HttpEvent } from '../events/event.ts';
import { deniesFraming, headerValue } from '../events/http.ts';
import { Credentials } from '../redact/credentials.ts';
import type { ToBridge } from './messages.ts';

type Details = Pick<WebRequest.OnCompletedDetailsType, 'tabId' | 'parentFrameId' | 'url' | 'timeStamp'> & {
  statusCode?: number;
  responseHeaders?: WebRequest.HttpHeaders;
  redirectUrl?: string;
  error?: string;
};

function forward({ tabId, parentFrameId, url, timeStamp, statusCode = 0, responseHeaders, redirectUrl, error }: Details): void {
  if (tabId < 0 || parentFrameId !== 0) return;
  const load: HttpEvent = {
    kind: 'http',
    time: timeStamp,
    via: 'frame',
    url,
    status: statusCode,
    credential: 'none',
    contentType: headerValue(responseHeaders, 'content-type'),
    redirect: redirectUrl,
    error,
    deniesFraming: deniesFraming(responseHeaders),
  };
  browser.tabs
    .sendMessage(tabId, { type: 'frame-load', event: new Credentials().hideInEvent(load) } satisfies ToBridge, { frameId: 0 })
    .catch(() => {});
}

/** No script in a page can see a frame's status or redirects. The browser reports them for enabled sites only. */
export function forwardFrameLoads(): void {
  const filter: WebRequest.RequestFilter = { urls: ['http://*/*', 'https://*/*'], types: ['sub_frame'] };
  browser.webRequest.onResponseStarted.addListener(forward, filter, ['responseHeaders']);
  browser.webRequest.onBeforeRedirect.addListener(forward, filter);
  browser.webRequest.onErrorOccurred.addListener(forward, filter);
}
