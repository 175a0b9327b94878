import * as z from 'zod/mini';
import type { Normalized } from '../normalizer/types.ts';
import { TAG_NAMES } from '../normalizer/types.ts';
import { catalogue, type ProblemCode } from '../problems/catalogue.ts';

const text = z.optional(z.string());
const offset = z.int().check(z.nonnegative());
const span = z.optional(z.object({ start: offset, end: offset }));

const preview = z.object({
  kind: z.literal('canvas'),
  surface: z.literal('assistant_message'),
  render: z.literal('url'),
  url: text,
  viewId: text,
  title: text,
  preferredHeight: z.optional(z.number()),
  className: text,
  style: text,
});

const written = { accepted: z.boolean(), span };

const normalized: z.ZodMiniType<Normalized> = z.object({
  text: z.string(),
  attachments: z.array(z.object({ source: z.string() })),
  canvases: z.array(z.object({ type: z.literal('canvas'), preview: z.optional(preview) })),
  replyToId: z.nullable(z.string()),
  replyToCurrent: z.boolean(),
  audioAsVoice: z.boolean(),
  silent: z.boolean(),
  directives: z.array(
    z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('media'), form: z.enum(['line', 'image', 'field', 'block']), source: z.string(), ...written }),
      z.object({
        kind: z.literal('tag'),
        name: z.enum(TAG_NAMES),
        id: text,
        ...written,
      }),
      z.object({ kind: z.literal('embed'), preview: z.optional(preview), ...written }),
    ]),
  ),
  problems: z.array(
    z.object({
      code: z.enum(Object.keys(catalogue) as ProblemCode[]),
      severity: z.enum(['error', 'warning', 'info']),
      message: z.string(),
      span,
      fix: z.optional(z.object({ start: offset, end: offset, text: z.string() })),
      directive: z.optional(offset),
    }),
  ),
  rules: z.string(),
});

/** What the normalizer in the page made of a frame's reply, and the one setting that it depends on. */
export const readingSchema = z.object({ allowExternalEmbedUrls: z.boolean(), result: normalized });
export type Reading = z.infer<typeof readingSchema>;
