import { type Ask, askSchema } from '../events/ask.ts';
import { parseJson } from '../general/fields.ts';
import { isWebUrl } from '../normalizer/media/file-name.ts';
import { passes } from '../normalizer/media/reference.ts';
import { QUESTIONS } from '../openclaw/questions.ts';
import { rulesFor } from '../openclaw/releases.ts';
import { fileCheckPath } from '../openclaw/routes.ts';
import { reportFetch } from './fetch-tap.ts';
import type { Tap } from './observation.ts';
import type { ObservationReader } from './observation-reader.ts';
import { reveal } from './transcript-dom.ts';

function request(question: { method: string; params: object }, tap: Tap, { socket }: ObservationReader): string | undefined {
  if (socket?.readyState !== WebSocket.OPEN) return 'The page is not connected to its gateway.';
  const id = `rich-output-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const data = JSON.stringify({ type: 'req', id, ...question });
  tap.privateIds.add(id);
  tap.nativeSend.call(socket, data);
  tap.queue.push({ kind: 'out', socket, data, time: Date.now(), asked: true });
  return undefined;
}

function checkFile(
  { source, sessionKey }: Ask & { ask: 'check-file' },
  tap: Tap,
  { http }: ObservationReader,
): string | undefined {
  if (isWebUrl(source) || /^(?:file:)?(?:\/\/|\\\\)[^/]/i.test(source) || !passes(source, rulesFor(), { bareName: true }))
    return 'Only a local file that the parser accepts can be checked.';
  if (!http) return 'The page has not reached the gateway over HTTP.';
  const url = http.base + fileCheckPath(source, sessionKey);
  const { authorization } = http;
  const outcome = tap.nativeFetch(url, { headers: authorization ? { authorization } : {}, redirect: 'error' });
  reportFetch(tap.queue, { url, authorization }, outcome).catch(() => {});
  return undefined;
}

/** Carries out one of the panel's fixed, read-only questions. Returns why not, if it cannot. */
export function carryOut(detail: unknown, tap: Tap, reader: ObservationReader): string | undefined {
  const ask = askSchema.safeParse(typeof detail === 'string' ? parseJson(detail) : undefined).data;
  switch (ask?.ask) {
    case 'stored-text':
      return request(
        ask.messageId ? QUESTIONS.message(ask.sessionKey, ask.messageId) : QUESTIONS.transcript(ask.sessionKey),
        tap,
        reader,
      );
    case 'document':
      return request(QUESTIONS.document(ask.docId), tap, reader);
    case 'check-file':
      return checkFile(ask, tap, reader);
    case 'reveal':
      return reveal(ask.entryIds, ask.prompt, reader.promptKey)
        ? undefined
        : 'The page does not hold this bubble now. Open its session, or scroll to it.';
    default:
      return 'That is not one of the panel’s questions.';
  }
}
