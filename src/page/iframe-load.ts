import type { HttpEvent } from '../events/event.ts';
import { deniesFraming, type Header, headerValue } from '../events/http.ts';
import { readPartOf } from '../openclaw/routes.ts';

export interface IframeLoad {
  url: string;
  time: number;
  status?: number;
  headers?: Header[];
  redirect?: string;
  error?: string;
}

/** No script in a page can see an iframe's status or redirects, so the extension or Playwright reports them. */
export const iframeLoad = ({ url, time, status = 0, headers, redirect, error }: IframeLoad): HttpEvent => ({
  kind: 'http',
  time,
  via: 'frame',
  url: readPartOf(url),
  status,
  credential: 'none',
  contentType: headerValue(headers, 'content-type'),
  redirect: redirect && readPartOf(redirect),
  error,
  deniesFraming: deniesFraming(headers),
});
