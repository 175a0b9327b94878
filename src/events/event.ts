import * as z from 'zod/mini';
import { isTooDeep } from '../general/json.ts';
import { readingSchema } from './reading.ts';
import { lookSchema, widgetReport } from './widget.ts';

/** Milliseconds since 1970, within what a Date can hold. */
const time = z.number().check(z.gte(0), z.lte(8e15));
const count = z.int().check(z.nonnegative());
const text = z.optional(z.string());

const frameEvent = z.object({
  kind: z.literal('frame'),
  time,
  socket: z.string(),
  direction: z.enum(['in', 'out']),
  type: z.enum(['req', 'res', 'event', 'unknown', 'malformed', 'binary', 'too-deep', 'too-large']),
  /** The event's name, or the method of a request or of the request that a response answers. */
  name: z.string(),
  /** The fields of the frame that are read, as JSON and without credentials. Empty if none is. */
  text: z.string(),
  size: count,
  id: text,
  /** For a response: when its request left, and what that named. */
  request: z.optional(
    z.object({ time, sessionKey: text, docId: text, viewId: text, artifactId: text, older: z.optional(z.boolean()) }),
  ),
  /** For a cumulative delta: how many leading characters were left out because the last delta had them. */
  carried: z.optional(count),
  /** Events that the socket's own numbering says were skipped before this one. */
  skipped: z.optional(count),
  /** The panel asked for it; the page never saw it. */
  asked: z.optional(z.boolean()),
  reading: z.optional(readingSchema),
});

const configSchema = z.object({
  basePath: text,
  serverVersion: text,
  embedSandbox: text,
  allowExternalEmbedUrls: z.optional(z.boolean()),
  localMediaPreviewRoots: z.optional(z.array(z.string())),
});

const checkSchema = z.object({ available: z.boolean(), code: text, reason: text, mimeType: text, sizeBytes: z.optional(count) });

const httpEvent = z.object({
  kind: z.literal('http'),
  time,
  via: z.enum(['fetch', 'frame', 'element']),
  url: z.string(),
  /** 0 when there was no answer, or the browser does not say. */
  status: count,
  credential: z.enum(['sent', 'empty', 'none', 'unknown']),
  contentType: text,
  redirect: text,
  error: text,
  deniesFraming: z.optional(z.boolean()),
  /** It was opened as a download, and came with no file name. */
  nameless: z.optional(z.boolean()),
  /** The panel asked for it; the page never saw it. */
  asked: z.optional(z.boolean()),
  /** The length of a document that the panel asked about. */
  length: z.optional(count),
  config: z.optional(configSchema),
  check: z.optional(checkSchema),
});

const bubbleSchema = z.object({
  entryId: text,
  text: z.string(),
  /** The text was longer than is kept. */
  shortened: z.optional(z.boolean()),
  /** `id` is the document's or the app's, where the page loads it by one. */
  frames: z.array(z.object({ id: text, title: z.string(), src: text, sandbox: text, alert: text })),
  images: z.array(z.object({ name: z.string(), loaded: z.boolean() })),
  /** Set if its text mentions Mermaid. `state` is `drawn`, or the page's own word for why not. `letters` tells one from another. */
  diagrams: z.optional(z.array(z.object({ state: z.string(), letters: count }))),
  /** A card is `loading` while its player has not yet read the file. */
  cards: z.array(z.object({ name: text, text: z.string(), blocked: z.boolean(), loading: z.optional(z.boolean()) })),
});

/** What the transcript shows between one user message and the next. */
const viewEvent = z.object({
  kind: z.literal('view'),
  time,
  sessionKey: text,
  /** Its pane is kept for later, and need not be up to date. */
  hidden: z.optional(z.boolean()),
  promptId: text,
  runId: text,
  /** The digest of the user's words, for a page that gives no id. */
  prompt: z.string(),
  /** How many later prompts on screen have the same text. */
  repeats: count,
  /** The next prompt is on screen too, so the virtual list cannot be hiding the reply. */
  followed: z.boolean(),
  /** Some of its messages are folded away, and have no bubble. */
  folded: z.optional(z.boolean()),
  /** How many pictures its tool cards show. */
  toolPictures: z.optional(count),
  /** The part of its markup that is not as any known release has it. Its bubbles then say nothing. */
  unreadable: text,
  bubbles: z.array(bubbleSchema),
});

/** What a pane draws outside the transcript: a widget on the dashboard, the progress card or a question. */
const cardEvent = z.object({
  kind: z.literal('card'),
  time,
  sessionKey: z.string(),
  place: z.enum(['dashboard', 'progress', 'question']),
  /** A pinned widget's name. */
  name: z.string(),
  state: z.enum(['drawn', 'loading', 'error', 'unknown-kind', 'awaits-grant']),
  /** The page's words, if it is not drawn. */
  alert: text,
  /** What its document's events give as their embed, if it has a frame. */
  embed: text,
});

const widgetEvent = z.object({
  kind: z.literal('widget'),
  time,
  /** The id or the path of the embed that the document is in. The page says so, not the document. */
  embed: z.string(),
  /** The run whose bubble holds the embed, where the page says. */
  runId: text,
  /** Tells one load of the document from the next. */
  load: z.string(),
  ...widgetReport.shape,
  /** On a load's first event: its look will be reported. Captures before version 3 have no looks. */
  expectsLook: z.optional(z.boolean()),
  look: z.optional(lookSchema),
});

/** One JSON-RPC message between an MCP App and the page. */
const appMessageEvent = z.object({
  kind: z.literal('app-message'),
  time,
  embed: z.string(),
  from: z.enum(['app', 'host']),
  /** Joins a request and its answer. A notification has none. */
  id: text,
  /** An answer has none. */
  method: text,
  /** Its parameters or its result. A long one is the opening of its JSON. */
  body: z.optional(z.unknown().check(z.refine((body) => !isTooDeep(body)))),
  /** For a refusal: the host's words, which can be empty. */
  error: text,
  /** How many messages before it were not kept. */
  skipped: z.optional(count),
});

/** A row of a stored transcript, with the fields that are read. */
const messageEvent = z.object({
  kind: z.literal('message'),
  time,
  sessionKey: z.string(),
  message: z.record(z.string(), z.unknown()).check(z.refine((message) => !isTooDeep(message))),
});

/** One message exactly as the model wrote it, from the gateway's raw-stream log. */
const modelTextEvent = z.object({
  kind: z.literal('model-text'),
  time,
  runId: z.string(),
  sessionKey: z.string(),
  text: z.string(),
  /** The log has its deltas, and not its end. */
  unfinished: z.optional(z.boolean()),
});

/** Stands for events that were missed. Its `time` is that of the last. */
const gapEvent = z.object({
  kind: z.literal('gap'),
  time,
  cause: z.enum(['evicted', 'paused', 'invalid']),
  count,
  /** The time of the first. */
  since: z.optional(time),
  /** The embeds whose documents reported trouble in it. */
  embeds: z.optional(z.array(z.string())),
  /** The part of a frame that could not be read, if the gap stands for that frame. */
  unreadable: text,
});

/** What a file's reader knows of the file. It comes before the file's own events. */
export const fileEvent = z.object({
  kind: z.literal('file'),
  time,
  /** Where its events were recorded. */
  form: z.enum(['page', 'har', 'transcript', 'raw-stream']),
  /** The gateway's own files name neither, so these are the user's word. */
  release: text,
  surface: z.optional(z.enum(['control-ui', 'channel'])),
  channel: text,
  markdownImages: z.optional(z.boolean()),
  /** What the reader left out, in a sentence each. */
  notes: z.optional(z.array(z.string())),
  prose: z.boolean(),
  /** A digest of each text and document in which a secret was crossed out. */
  altered: z.optional(z.array(z.string())),
  /** When the recording stopped, if that is known. */
  until: z.optional(time),
});

export const eventSchema = z.discriminatedUnion('kind', [
  frameEvent,
  httpEvent,
  viewEvent,
  cardEvent,
  widgetEvent,
  appMessageEvent,
  messageEvent,
  modelTextEvent,
  fileEvent,
  /** The colours and fonts that the page hands its widgets. */
  z.object({
    kind: z.literal('theme'),
    time,
    mode: z.enum(['light', 'dark']),
    tokens: z.array(z.object({ name: z.string(), value: z.string() })),
    /** The same for MCP Apps, under the names of their specification. */
    appTokens: z.optional(z.array(z.object({ name: z.string(), value: z.string() }))),
  }),
  z.object({ kind: z.literal('page'), time, origin: z.string() }),
  z.object({
    kind: z.literal('socket'),
    time,
    socket: z.string(),
    state: z.enum(['open', 'closed']),
    url: z.string(),
    code: z.optional(count),
  }),
  z.object({ kind: z.literal('csp'), time, directive: z.string(), url: z.string() }),
  z.object({
    kind: z.literal('proxy'),
    time,
    origin: z.string(),
    message: z.string(),
    embed: text,
    /** The sandbox holds an MCP App, whose handshake is listed too. */
    ofApp: z.optional(z.boolean()),
  }),
  /** The sessions whose panes are on screen, the focused one first. */
  z.object({ kind: z.literal('screen'), time, sessionKeys: z.array(z.string()) }),
  z.object({ kind: z.literal('markup'), time, known: z.boolean() }),
  gapEvent,
  z.object({ kind: z.literal('refusal'), time, message: z.string() }),
]);

/** One observed fact. A capture is a list of them; everything else is derived. */
export type TraceEvent = z.infer<typeof eventSchema>;
export type EventOf<Kind extends TraceEvent['kind']> = Extract<TraceEvent, { kind: Kind }>;
export type FrameEvent = EventOf<'frame'>;
export type HttpEvent = EventOf<'http'>;
export type ViewEvent = EventOf<'view'>;
export type Bubble = z.infer<typeof bubbleSchema>;
export type Config = z.infer<typeof configSchema>;

/** An event in a log, where ids ascend. */
export type Logged<Event extends TraceEvent = TraceEvent> = Event & { key: number };

export const parseConfig = (body: unknown) => configSchema.safeParse(body).data;
export const parseCheck = (body: unknown) => checkSchema.safeParse(body).data;
