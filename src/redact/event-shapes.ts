import type { EventOf, FrameEvent, TraceEvent } from '../events/event.ts';
import { messageShape } from '../openclaw/message-shape.ts';
import type { Leaf, TextKind } from '../openclaw/shape.ts';

/** Every field has to be named, so none can be added without saying what it is. */
type ShapeFor<T> = keyof T extends never
  ? 'free'
  : [T] extends [string]
    ? TextKind | Extract<Leaf, ReadonlySet<string>>
    : [T] extends [number]
      ? 'number'
      : [T] extends [boolean]
        ? 'flag'
        : string extends keyof T
          ? typeof messageShape
          : T extends (infer Item)[]
            ? readonly [ShapeFor<Item>]
            : { [Field in keyof T]-?: ShapeFor<NonNullable<T[Field]>> };

/** A frame's text has the shape of its method, and its reading is never exported. */
type Exported<Kind extends TraceEvent['kind']> = Kind extends 'frame' ? Omit<FrameEvent, 'text' | 'reading'> : EventOf<Kind>;

/** What each field of our own events is. Their `kind`, `time` and enumerations hold nothing of the user's. */
export const EVENT_SHAPES: {
  [Kind in TraceEvent['kind']]: ShapeFor<Omit<Exported<Kind>, 'kind' | 'time' | Enumerated<Exported<Kind>>>>;
} = {
  frame: {
    socket: 'id',
    name: 'id',
    size: 'number',
    id: 'id',
    request: { time: 'number', sessionKey: 'id', docId: 'id', viewId: 'id', artifactId: 'id', older: 'flag' },
    carried: 'number',
    skipped: 'number',
    asked: 'flag',
  },
  http: {
    url: 'request',
    status: 'number',
    contentType: 'id',
    redirect: 'request',
    error: 'error',
    deniesFraming: 'flag',
    nameless: 'flag',
    length: 'number',
    asked: 'flag',
    config: {
      basePath: 'id',
      serverVersion: 'id',
      embedSandbox: 'id',
      allowExternalEmbedUrls: 'flag',
      localMediaPreviewRoots: ['address'],
    },
    check: { available: 'flag', code: 'id', reason: 'error', mimeType: 'id', sizeBytes: 'number' },
  },
  view: {
    sessionKey: 'id',
    hidden: 'flag',
    promptId: 'id',
    runId: 'id',
    prompt: 'id',
    repeats: 'number',
    followed: 'flag',
    folded: 'flag',
    toolPictures: 'number',
    unreadable: 'id',
    bubbles: [
      {
        entryId: 'id',
        text: 'message',
        shortened: 'flag',
        frames: [{ id: 'id', title: 'name', src: 'request', sandbox: 'error', alert: 'error' }],
        images: [{ name: 'reference', loaded: 'flag' }],
        diagrams: [{ state: 'id', letters: 'number' }],
        cards: [{ name: 'reference', text: 'error', blocked: 'flag', loading: 'flag' }],
      },
    ],
  },
  card: { sessionKey: 'id', name: 'name', alert: 'error', embed: 'id' },
  page: { origin: 'address' },
  socket: { socket: 'id', url: 'request', code: 'number' },
  csp: { directive: 'id', url: 'request' },
  proxy: { origin: 'address', message: 'id', embed: 'id', ofApp: 'flag' },
  widget: {
    embed: 'id',
    runId: 'id',
    load: 'id',
    entry: { type: 'id', text: 'error', outline: 'prose', detail: 'error', source: 'prose', line: 'number', column: 'number' },
    size: { width: 'number', height: 'number', contentHeight: 'number' },
    dropped: 'number',
    expectsLook: 'flag',
    look: {
      ...{ text: 'prose', width: 'number', height: 'number', pending: 'flag', partial: 'flag' },
      faults: [{ cause: 'id', element: 'prose', style: 'prose', text: 'prose', pixels: 'number', background: 'prose' }],
    },
  },
  'app-message': { embed: 'id', id: 'id', method: 'id', body: 'free', error: 'error', skipped: 'number' },
  theme: { tokens: [{ name: 'id', value: 'id' }], appTokens: [{ name: 'id', value: 'id' }] },
  screen: { sessionKeys: ['id'] },
  markup: { known: 'flag' },
  gap: { count: 'number', since: 'number', embeds: ['id'], unreadable: 'id' },
  refusal: { message: 'error' },
  message: { sessionKey: 'id', message: messageShape },
  'model-text': { runId: 'id', sessionKey: 'id', text: 'message', unfinished: 'flag' },
  file: {
    prose: 'flag',
    until: 'number',
    release: 'id',
    surface: 'id',
    channel: 'id',
    markdownImages: 'flag',
    notes: ['error'],
    altered: ['id'],
  },
};

type Enumerated<T> = {
  [Field in keyof T]-?: T[Field] extends string ? (string extends T[Field] ? never : Field) : never;
}[keyof T];
