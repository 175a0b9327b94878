import { type Ask, askSchema } from '../events/ask.ts';
import { parseJson, parseUrl } from '../general/fields.ts';
import { isWebUrl } from '../normalizer/media/file-name.ts';
import { passes } from '../normalizer/media/reference.ts';
import { QUESTIONS } from '../openclaw/questions.ts';
import { rulesFor } from '../openclaw/releases.ts';
import { documentPath, fileCheckPath } from '../openclaw/routes.ts';
import { reportFetch } from './fetch-tap.ts';
import type { Tap } from './observation.ts';
import type { ObservationReader } from './observation-reader.ts';
import { reveal } from './reveal.ts';

function request(question: { method: string; params: object }, tap: Tap, { socket }: ObservationReader): string | undefined {
  if (socket?.readyState !== WebSocket.OPEN) return 'The page is not connected to its gateway.';
  const id = `rich-output-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const data = JSON.stringify({ type: 'req', id, ...question });
  tap.privateIds.add(id);
  tap.nativeSend.call(socket, data);
  tap.queue.push({ kind: 'out', socket, data, time: Date.now(), asked: true });
  return undefined;
}

function fetchFor(tap: Tap, { url, authorization }: { url: string; authorization: string | null }, method: string): void {
  const outcome = tap.nativeFetch(url, {
    method,
    headers: authorization ? { authorization } : {},
    redirect: 'error',
    cache: 'no-store',
  });
  reportFetch(tap.queue, { url, authorization, asked: true }, outcome).catch(() => {});
}

const NO_HTTP = 'The page has not reached the gateway over HTTP.';

function checkFile(
  { source, sessionKey }: Ask & { ask: 'check-file' },
  tap: Tap,
  { http }: ObservationReader,
): string | undefined {
  if (isWebUrl(source) || /^(?:file:)?(?:\/\/|\\\\)[^/]/i.test(source) || !passes(source, rulesFor(), { bareName: true }))
    return 'Only a local file that the parser accepts can be checked.';
  if (!http) return NO_HTTP;
  fetchFor(tap, { ...http, url: http.base + fileCheckPath(source, sessionKey) }, 'GET');
  return undefined;
}

function checkDocument(docId: string, tap: Tap, { http, surfaceUrl = '' }: ObservationReader): string | undefined {
  if (!/^\w[\w.-]*$/.test(docId)) return 'That is not the id of a document.';
  if (!http) return NO_HTTP;
  // Only the capability's path is used, so the request cannot leave the page's own gateway.
  const url = new URL(http.base).origin + (parseUrl(surfaceUrl)?.pathname ?? '') + documentPath(docId);
  fetchFor(tap, { ...http, url }, 'HEAD');
  return undefined;
}

/** Carries out one of the panel's fixed, read-only questions. Resolves to why not, if it cannot. */
export async function carryOut(detail: unknown, tap: Tap, reader: ObservationReader): Promise<string | undefined> {
  const ask = askSchema.safeParse(typeof detail === 'string' ? parseJson(detail) : undefined).data;
  switch (ask?.ask) {
    case 'stored-text':
      return request(
        ask.messageId ? QUESTIONS.message(ask.sessionKey, ask.messageId) : QUESTIONS.transcript(ask.sessionKey, ask.rows),
        tap,
        reader,
      );
    case 'log':
      return reader.log.read((cursor) => request(QUESTIONS.log(cursor), tap, reader));
    case 'receipts':
      return request(QUESTIONS.receipts(ask.runIds), tap, reader);
    case 'sessions':
      return request(QUESTIONS.sessions(ask.activeMinutes), tap, reader);
    case 'history':
      return request(QUESTIONS.history(ask.sessionKey, ask.offset), tap, reader);
    case 'apps':
      return request(QUESTIONS.apps(ask.sessionKey), tap, reader);
    case 'document':
      return request(QUESTIONS.document(ask.docId), tap, reader);
    case 'check-file':
      return checkFile(ask, tap, reader);
    case 'check-document':
      return checkDocument(ask.docId, tap, reader);
    case 'reveal':
      return reveal(ask, reader.promptKey);
    default:
      return 'The page does not recognise this request from the panel.';
  }
}
