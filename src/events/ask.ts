import * as z from 'zod/mini';
import { MOST_RUNS_ASKED } from '../openclaw/receipts.ts';

const name = z.string().check(z.minLength(1), z.maxLength(4096));

/** All that the panel can have the page do. Nothing here names a method or a URL, so the list cannot be widened. */
export const askSchema = z.discriminatedUnion('ask', [
  z.object({
    ask: z.literal('stored-text'),
    sessionKey: name,
    messageId: z.optional(name),
    rows: z.optional(z.int().check(z.positive(), z.lte(100_000))),
  }),
  z.object({ ask: z.literal('log') }),
  z.object({ ask: z.literal('receipts'), runIds: z.array(name).check(z.maxLength(MOST_RUNS_ASKED)) }),
  z.object({ ask: z.literal('sessions'), activeMinutes: z.optional(z.int().check(z.positive())) }),
  z.object({ ask: z.literal('history'), sessionKey: name, offset: z.optional(z.int().check(z.positive())) }),
  z.object({ ask: z.literal('apps'), sessionKey: name }),
  z.object({ ask: z.literal('check-file'), sessionKey: name, source: name }),
  z.object({ ask: z.literal('document'), docId: name }),
  z.object({ ask: z.literal('check-document'), docId: name }),
  /** `sessionKeys` are the spellings of the turn's session. */
  z.object({
    ask: z.literal('reveal'),
    sessionKeys: z.array(name),
    entryIds: z.array(name),
    prompt: z.string(),
    embed: z.optional(name),
    /** A widget that the dashboard has to be opened for. */
    pinned: z.optional(name),
  }),
]);

export type Ask = z.infer<typeof askSchema>;
