import * as z from 'zod/mini';

const count = z.int().check(z.nonnegative(), z.lte(1e9));
const text = z.string().check(z.maxLength(4000));

const size = z.object({ width: count, height: count, contentHeight: count });

const entry = z.object({
  type: z.enum(['log', 'warn', 'error', 'exception', 'rejection', 'blocked', 'failed', 'prompt', 'dropped-prompt', 'dialog']),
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

const fault = z.object({
  cause: z.enum(['empty', 'hidden', 'no-size', 'loading', 'cut-down', 'cut-sideways', 'faint', 'eval-error']),
  /** The element at fault, as a selector, and its declarations that cause the fault. */
  element: text,
  style: text,
  /** The first text that it affects. */
  text: z.optional(text),
  /** How much is cut off. */
  pixels: z.optional(count),
  background: z.optional(text),
});

/** What the reader can see of a widget, and the size of its frame. */
export const lookSchema = z.object({
  text,
  width: count,
  height: count,
  faults: z.array(fault).check(z.maxLength(8)),
  /** It has a fault that has not yet lasted long enough to count. */
  pending: z.boolean(),
  /** The document is too large, and only its first part was looked at. */
  partial: z.boolean(),
});

export type Look = z.infer<typeof lookSchema>;
export type LookFault = z.infer<typeof fault>;

/** What a widget's document says of itself. A report with no field says that it has begun to load. */
export const widgetReport = z.object({ entry: z.optional(entry), size: z.optional(size), dropped: z.optional(count) });

export type ConsoleEntry = z.infer<typeof entry>;
export type WidgetSize = z.infer<typeof size>;
export type WidgetReport = z.infer<typeof widgetReport>;

/** Whether an entry tells of a fault, and is not just the widget's own output. */
export const isTrouble = (said?: ConsoleEntry): boolean => said !== undefined && !/^(?:log|warn|prompt)$/.test(said.type);
