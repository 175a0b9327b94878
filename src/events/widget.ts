import * as z from 'zod/mini';

const count = z.int().check(z.nonnegative(), z.lte(1e9));
const text = z.string().check(z.maxLength(4000));

const size = z.object({ width: count, height: count, contentHeight: count });

const entry = z.object({
  type: z.enum(['log', 'warn', 'error', 'exception', 'rejection', 'blocked', 'failed', 'prompt', 'dropped-prompt']),
  text,
  /** The objects that were logged, opened: a line for each part, indented by one space for each level. */
  outline: z.optional(text),
  /** The policy's directive, the element's name, why a prompt was dropped, or the console's `table` or `debug`. */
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

/** Whether an entry tells of a fault, and is not just the widget's own output. */
export const isTrouble = (said?: ConsoleEntry): boolean => said !== undefined && !/^(?:log|warn|error|prompt)$/.test(said.type);
