import { compact, parseJson } from '../general/fields.ts';
import { routeOf } from '../openclaw/routes.ts';
import { type HttpEvent, parseCheck, parseConfig } from './event.ts';

export type Header = { name: string; value?: string };

export const headerValue = (headers: Header[] | undefined, name: string): string | undefined =>
  headers?.find((header) => header.name.toLowerCase() === name)?.value;

export const bearerOf = (authorization: string): string => authorization.replace(/^\s*(?:Bearer|Basic)\b/i, '').trim();

/** Whether a credential was sent, never which. */
export function credentialState(authorization: string | null | undefined): HttpEvent['credential'] {
  if (authorization === null || authorization === undefined) return 'none';
  return bearerOf(authorization) ? 'sent' : 'empty';
}

/** The page cancels loads whenever it redraws a bubble. Some HAR files give such a load no reason at all. */
export const wasCancelled = ({ error, status }: HttpEvent): boolean => (error ? /abort|cancel/i.test(error) : status <= 0);

export function deniesFraming(headers: Header[] | undefined): true | undefined {
  const ancestors = /frame-ancestors([^;,]*)/i.exec(headerValue(headers, 'content-security-policy') ?? '')?.[1]?.trim();
  const denied = ancestors === undefined ? /deny/i.test(headerValue(headers, 'x-frame-options') ?? '') : ancestors === "'none'";
  return denied || undefined;
}

/** The few fields worth keeping from the body of a config or media check response. */
export function bodyFields(url: string, body: string | undefined): Pick<HttpEvent, 'config' | 'check'> {
  const { name } = routeOf(url);
  if (body === undefined || (name !== 'config' && name !== 'check')) return {};
  return compact(name === 'config' ? { config: parseConfig(parseJson(body)) } : { check: parseCheck(parseJson(body)) });
}

/** A browser shows these types itself, and saves any other. */
const SHOWN_IN_TAB = /^(?:image|audio|video|text\/(?:plain|html)|application\/(?:pdf|json))/;

export function isNamelessDownload(resourceType: string, headers: Header[]): true | undefined {
  const type = headerValue(headers, 'content-type');
  return (
    (resourceType === 'document' && type && !SHOWN_IN_TAB.test(type) && !headerValue(headers, 'content-disposition')) || undefined
  );
}
