import type { HttpEvent } from '../events/event.ts';
import { deniesFraming, type Header, headerValue } from '../events/http.ts';
import { Credentials } from '../redact/credentials.ts';

export interface IframeLoad {
  url: string;
  time: number;
  status?: number;
  headers?: Header[];
  redirect?: string;
  error?: string;
}

/** No script in a page can see an iframe's status or redirects, so the extension or Playwright reports them. */
export function iframeLoad({ url, time, status = 0, headers, redirect, error }: IframeLoad): HttpEvent {
  const contentType = headerValue(headers, 'content-type');
  return new Credentials().hideInEvent({
    kind: 'http',
    time,
    via: 'frame',
    url,
    status,
    credential: 'none',
    contentType,
    redirect,
    error,
    deniesFraming: deniesFraming(headers),
  });
}
