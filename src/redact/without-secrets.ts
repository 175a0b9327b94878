import type { TraceEvent } from '../events/event.ts';
import { METHODS } from '../openclaw/methods.ts';
import { rewriteAddress } from '../openclaw/routes.ts';
import type { Rewrite } from '../openclaw/shape.ts';
import { isCredential } from './opaque.ts';
import { type OpenEvent, opened, rewriteEvents } from './rewrite-events.ts';
import { Scrubber } from './scrubber.ts';
import { REMOVED, withoutSecretFields } from './secret-fields.ts';

function rewriteWith(text: (value: string) => string, secret?: (value: string) => void): Rewrite {
  return (leaf, value) => {
    if (leaf === 'free') return withoutSecretFields(value, { text, secret });
    if (typeof value !== 'string' || !value || (typeof leaf !== 'string' && leaf.has(value))) return value;
    if (leaf === 'presence') return REMOVED;
    // A file's check names it in percent escapes, and has to go on naming the same file as the reply.
    return leaf === 'address' ? rewriteAddress(value, text, text) : text(value);
  };
}

function scrubberOf(events: OpenEvent[], more: string[]): Scrubber {
  const texts = new Set(more);
  const secrets = new Set<string>();
  const text = (value: string) => {
    texts.add(value);
    return value;
  };
  // The page has removed these, but a file need not come from our page.
  for (const open of events) {
    if (open.event.kind === 'frame' && METHODS.get(open.event.name)?.signsIn)
      withoutSecretFields(open.frame, { text: String, secret: (value) => secrets.add(value) });
  }
  const collect = rewriteWith(text, (value) => isCredential(value) && secrets.add(value));
  for (const _ of rewriteEvents(events, collect));
  secrets.delete(REMOVED);
  return new Scrubber(texts, secrets);
}

/** The one way out for events: captures, bug reports and `inspect` are all made from what this gives. */
export function withoutSecrets(events: OpenEvent[]): Iterable<OpenEvent> {
  const scrubber = scrubberOf(events, []);
  const scrubbed = new Map<string, string>();
  const text = (value: string) => {
    const result = scrubbed.get(value) ?? scrubber.scrub(value);
    scrubbed.set(value, result);
    return result;
  };
  return rewriteEvents(events, rewriteWith(text));
}

/** The same for one text, such as the clipboard's, given the events that it comes from. */
export const textWithoutSecrets = (text: string, events: readonly TraceEvent[]): string =>
  scrubberOf(events.map(opened), [text]).scrub(text);
