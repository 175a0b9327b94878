import * as z from 'zod/mini';

const count = z.int().check(z.nonnegative(), z.lte(1e9));
const text = z.string().check(z.maxLength(4000));

const size = z.object({ width: count, height: count, contentHeight: count });

const entry = z.object({
  type: z.enum(['log', 'warn', 'error', 'exception', 'rejection', 'blocked', 'failed', 'prompt', 'dropped-prompt']),
  text,
  /** The policy's directive, the element's name, or why a prompt was dropped. */
  detail: z.optional(text),
  /** The script's address, if it is not the document itself. */
  source: z.optional(text),
  line: z.optional(count),
  column: z.optional(count),
});

/** What a widget's document says of itself. A report with no field says that it has begun to load. */
export const widgetReport = z.object({ entry: z.optional(entry), size: z.optional(size), dropped: z.optional(count) });

export type ConsoleEntry = z.infer<typeof entry>;
export type WidgetSize = z.infer<typeof size>;
export type WidgetReport = z.infer<typeof widgetReport>;
