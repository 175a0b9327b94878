import * as z from 'zod/mini';

/** The parts of gateway frames that turns are built from. An odd optional field is ignored, not fatal. */
const maybe = <T extends z.ZodMiniType>(schema: T) => z.catch(z.optional(schema), undefined);
const text = maybe(z.string());
const flag = maybe(z.boolean());
const number = maybe(z.number());
const anything = z.optional(z.unknown());
const strings = maybe(z.array(z.string()));

const messageSchema = z.object({
  role: z.string(),
  content: anything,
  text,
  model: text,
  timestamp: maybe(z.number().check(z.gte(0), z.lte(8e15))),
  stopReason: text,
  errorMessage: text,
  idempotencyKey: text,
  toolCallId: text,
  toolName: text,
  isError: flag,
  openclawAbort: anything,
  openclawStreamFallback: maybe(z.object({ itemId: text })),
  openclawDelivery: maybe(z.object({ replyToId: text, replyToCurrent: flag, audioAsVoice: flag, mediaUrls: strings })),
  __openclaw: maybe(z.object({ id: text, runId: text, seq: number, truncated: flag })),
});
export type StoredMessage = z.infer<typeof messageSchema>;

const run = { runId: z.string(), sessionKey: text };
const surfaces = { pluginSurfaceUrls: maybe(z.object({ canvas: text })), canvasHostUrl: text };

export const payloads = {
  send: z.object({ sessionKey: z.string(), idempotencyKey: z.string(), message: text }),
  chat: z.object({ ...run, state: z.string(), message: maybe(messageSchema), errorMessage: text }),
  agent: z.object({
    ...run,
    stream: z.string(),
    data: z.object({
      phase: text,
      mediaUrls: strings,
      mediaUrl: text,
      aborted: flag,
      error: text,
      fallbackStepFromFailureDetail: text,
      terminalReply: maybe(z.object({ text })),
      name: text,
      toolCallId: text,
      args: anything,
      isError: flag,
      result: anything,
    }),
  }),
  pushed: z.object({ sessionKey: z.string(), messageId: text, message: messageSchema }),
  history: z.object({ sessionKey: text, kind: text, messages: z.array(z.unknown()) }),
  single: z.object({ message: messageSchema }),
  hello: z.object({
    ...surfaces,
    server: z.object({ version: z.string() }),
    snapshot: maybe(z.object({ sessionDefaults: maybe(z.object({ mainKey: text, mainSessionKey: text })) })),
  }),
  surface: z.object(surfaces),
  document: z.object({ html: z.string(), sandboxUrl: text, sandboxPort: number }),
  download: z.object({ url: z.string() }),
};

export const envelopeSchema = z.object({
  ok: flag,
  params: anything,
  payload: anything,
  error: maybe(z.object({ code: text, message: text })),
});

export const HISTORY_METHODS = ['chat.history', 'chat.startup', 'sessions.get'];

/** A history page lists messages; a delta lists envelopes that hold them. */
export function historyMessage(entry: unknown): StoredMessage | undefined {
  return messageSchema.safeParse(entry).data ?? payloads.single.safeParse(entry).data?.message;
}
