import browser, { type WebRequest } from 'webextension-polyfill';
import { iframeLoad } from '../page/iframe-load.ts';
import type { ToBridge } from './messages.ts';

type Details = Pick<WebRequest.OnCompletedDetailsType, 'tabId' | 'parentFrameId' | 'url' | 'timeStamp'> & {
  statusCode?: number;
  responseHeaders?: WebRequest.HttpHeaders;
  redirectUrl?: string;
  error?: string;
};

function forward({ tabId, parentFrameId, url, timeStamp, statusCode, responseHeaders, redirectUrl, error }: Details): void {
  if (tabId < 0 || parentFrameId !== 0) return;
  const event = iframeLoad({ url, time: timeStamp, status: statusCode, headers: responseHeaders, redirect: redirectUrl, error });
  browser.tabs.sendMessage(tabId, { type: 'frame-load', event } satisfies ToBridge, { frameId: 0 }).catch(() => {});
}

/** The browser reports loads for enabled sites only. */
export function forwardFrameLoads(): void {
  const filter: WebRequest.RequestFilter = { urls: ['http://*/*', 'https://*/*'], types: ['sub_frame'] };
  browser.webRequest.onResponseStarted.addListener(forward, filter, ['responseHeaders']);
  browser.webRequest.onBeforeRedirect.addListener(forward, filter);
  browser.webRequest.onErrorOccurred.addListener(forward, filter);
}
