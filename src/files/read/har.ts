import * as z from 'zod/mini';
import type { HttpEvent } from '../../events/event.ts';
import { bearerOf, bodyFields, credentialState, deniesFraming, headerValue, isNamelessDownload } from '../../events/http.ts';
import { compact, fieldsOf, parseJson } from '../../general/fields.ts';
import { routeOf } from '../../openclaw/routes.ts';
import { Credentials } from '../../redact/credentials.ts';
import { FrameReader } from '../../redact/frame-reader.ts';
import { FileError } from './file-error.ts';
import { type PendingEvent, ready } from './pending-event.ts';

const text = z.catch(z.optional(z.string()), undefined);
const headers = z.catch(z.array(z.object({ name: z.string(), value: text })), []);

const entrySchema = z.object({
  startedDateTime: z.string().check(z.refine((date) => Date.parse(date) >= 0)),
  request: z.object({ url: z.string(), headers }),
  response: z.object({
    status: z.catch(z.int().check(z.nonnegative()), 0),
    headers,
    redirectURL: text,
    content: z.catch(z.object({ mimeType: text, text, encoding: text }), {}),
    _error: text,
    /** Playwright's name for it. */
    _failureText: text,
  }),
  _resourceType: text,
  _webSocketMessages: z.catch(z.array(z.unknown()), []),
});
type Entry = z.infer<typeof entrySchema>;

/** As seconds this is past the year 5000, and as milliseconds before 1974. */
const MOST_SECONDS = 1e11;

/** Chrome times messages in seconds. Playwright uses milliseconds, or -1 when it leaves timings out. */
const messageTime = z.pipe(
  z.catch(z.optional(z.coerce.number().check(z.positive(), z.lte(8e15))), undefined),
  z.transform((time) => (time && time < MOST_SECONDS ? time * 1000 : time)),
);

const socketMessageSchema = z.object({
  type: z.string(),
  time: messageTime,
  opcode: z.optional(z.coerce.number()),
  data: z.string(),
});

const VIA: Record<string, HttpEvent['via']> = { document: 'frame', image: 'element', media: 'element' };
const TEXT_OPCODE = 1;
const HANDSHAKE_MESSAGES = 3;

const readsBody = ({ request }: Entry) => /^(?:config|check)$/.test(routeOf(request.url).name);
const isWatched = ({ request, _resourceType }: Entry) => _resourceType === 'document' || routeOf(request.url).name !== 'other';

function httpEvent(
  { startedDateTime, request, response, _resourceType = '' }: Entry,
  credentials: Credentials,
  sanitized: boolean,
): HttpEvent {
  const route = routeOf(request.url);
  const { text: stored, encoding, mimeType } = response.content;
  const body = stored && encoding === 'base64' ? decodeBase64(stored) : stored;
  const redirect =
    response.status >= 300 && response.status < 400
      ? response.redirectURL || headerValue(response.headers, 'location')
      : undefined;
  const authorization = headerValue(request.headers, 'authorization');
  const event = compact<HttpEvent>({
    kind: 'http',
    time: Date.parse(startedDateTime),
    via:
      (Object.hasOwn(VIA, _resourceType) && VIA[_resourceType]) ||
      (route.name === 'canvas' || route.name === 'sandbox' ? 'frame' : 'fetch'),
    url: request.url,
    status: response.status,
    credential: sanitized ? 'unknown' : credentialState(authorization),
    contentType: headerValue(response.headers, 'content-type') ?? (mimeType === 'x-unknown' ? undefined : mimeType),
    redirect: redirect || undefined,
    error: response._error ?? response._failureText,
    deniesFraming: deniesFraming(response.headers),
    nameless: isNamelessDownload(_resourceType, response.headers),
    ...(response.status === 200 && bodyFields(request.url, body)),
  });
  return credentials.hideInEvent(event);
}

function decodeBase64(encoded: string): string | undefined {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

const isGatewaySocket = ({ _webSocketMessages }: Entry) =>
  _webSocketMessages
    .slice(0, 50)
    .some((message) =>
      /"type"\s*:\s*"(?:req|res|event)"/.test(socketMessageSchema.safeParse(message).data?.data.slice(0, 4096) ?? ''),
    );

/** The events of a HAR file, in time order. `eachEntry` hands over its entries. */
export function readHar(eachEntry: (take: (written: unknown) => void) => void): PendingEvent[] {
  const entries: Entry[] = [];
  let invalid = 0;
  eachEntry((written) => {
    const entry = entrySchema.safeParse(written).data;
    if (!entry) invalid++;
    // Scripts and pictures are most of a file, and are not read.
    else
      entries.push(
        readsBody(entry)
          ? entry
          : { ...entry, response: { ...entry.response, content: { mimeType: entry.response.content.mimeType } } },
      );
  });
  const sockets = entries.filter(isGatewaySocket);
  if (!sockets.length) {
    if (entries.some((entry) => entry._webSocketMessages.length))
      throw new FileError('This HAR file has WebSocket messages, but none from an OpenClaw gateway.');
    throw new FileError(
      'This HAR file has no WebSocket messages. Firefox saves none, and Chrome only for sockets opened while DevTools was open. ' +
        'Open Chrome’s DevTools, reload the Control UI and save again, or export a capture from the Rich Output panel.',
    );
  }

  const credentials = new Credentials();
  const bearers = entries.flatMap(({ request }) => headerValue(request.headers, 'authorization') ?? []);
  for (const bearer of new Set(bearers)) credentials.learn(bearerOf(bearer));
  const events: PendingEvent[] = [];

  for (const [index, entry] of sockets.entries()) {
    const socket = `har-${index}`;
    const reader = new FrameReader(socket, credentials);
    let time = Date.parse(entry.startedDateTime);
    // They are taken out of the entry, so that each is let go once it is read.
    const written = entry._webSocketMessages.splice(0);
    const messages = written.flatMap((message) => socketMessageSchema.safeParse(message).data ?? []);
    invalid += written.length - messages.length;
    time = Math.min(time, messages[0]?.time ?? Infinity);
    // The secrets are learned first, since a request or a frame before the handshake can already hold one.
    for (const { data } of messages.slice(0, HANDSHAKE_MESSAGES)) credentials.learnFrom(fieldsOf(parseJson(data)).params);
    events.push(ready(credentials.hideInEvent({ kind: 'socket', time, socket, state: 'open', url: entry.request.url })));
    for (const { type, opcode = TEXT_OPCODE, data, time: stamp = 0 } of messages) {
      // The file's order is the socket's own, even where its clock steps back.
      const at = Math.max(time, stamp);
      time = at;
      events.push({
        time,
        read: () => reader.read(type === 'send' ? 'out' : 'in', opcode === TEXT_OPCODE ? data : data.length, at).event,
      });
    }
  }
  for (const entry of entries.filter(isWatched)) {
    // Chrome's default export strips every Authorization header, so their absence then says nothing.
    events.push({ time: Date.parse(entry.startedDateTime), read: () => httpEvent(entry, credentials, !bearers.length) });
  }
  events.sort((a, b) => a.time - b.time);
  const time = events[0]?.time ?? 0;
  const gap = invalid ? [ready({ kind: 'gap', time, cause: 'invalid', count: invalid })] : [];
  return [ready({ kind: 'file', time, form: 'har', prose: true }), ...gap, ...events];
}
