import { METHODS } from '../openclaw/methods.ts';
import { readPartOf, rewriteAddress } from '../openclaw/routes.ts';
import type { Rewrite, TextKind } from '../openclaw/shape.ts';
import { isCredential } from './opaque.ts';
import { type OpenEvent, rewriteEvents } from './rewrite-events.ts';
import type { Scrubber } from './scrubber.ts';
import { REMOVED, withoutSecretFields } from './secret-fields.ts';

/** The fields of a tool's arguments and result that are read as the name of something. */
const FILE_FIELD = /^(?:media(?:Urls?)?|path|filePath|fileUrl|files?|image|attachments?|url|entryUrl)$/;
const ID_FIELD = /^(?:viewId|docId|toolCallId)$/;

const kindOfField = (field = ''): TextKind => (FILE_FIELD.test(field) ? 'reference' : ID_FIELD.test(field) ? 'id' : 'prose');

function rewriteWith(text: (value: string, kind: TextKind) => string, secret?: (value: string) => void): Rewrite {
  const reference = (value: string) => text(value, 'reference');
  return (leaf, value) => {
    if (leaf === 'free') return withoutSecretFields(value, { text: (said, field) => text(said, kindOfField(field)), secret });
    if (typeof value !== 'string' || !value || leaf === 'number' || leaf === 'flag') return value;
    if (typeof leaf !== 'string') return leaf.has(value) ? value : text(value, 'prose');
    if (leaf === 'presence') return REMOVED;
    if (leaf !== 'address' && leaf !== 'request') return text(value, leaf);
    // A file's check names it in percent escapes, and has to go on naming the same file as the reply.
    return rewriteAddress(leaf === 'request' ? readPartOf(value) : value, reference, reference);
  };
}

/** Teaches a scrubber the secrets and the names in some events. */
export function learnFrom(events: OpenEvent[], scrubber: Scrubber): Scrubber {
  const seen = { id: new Set<string>(), reference: new Set<string>(), all: new Set<string>() };
  const secret = (value: string) => value !== REMOVED && scrubber.learnSecret(value);
  const collect = (value: string, kind: TextKind) => {
    if (kind === 'id' || kind === 'reference') seen[kind].add(value);
    seen.all.add(value);
    return value;
  };
  // The page has removed these, but a file need not come from our page.
  for (const open of events)
    if (open.event.kind === 'frame' && METHODS.get(open.event.name)?.signsIn)
      withoutSecretFields(open.frame, { text: String, secret });
  for (const _ of rewriteEvents(
    events,
    rewriteWith(collect, (value) => isCredential(value) && secret(value)),
  ));
  for (const id of seen.id) scrubber.learnId(id);
  for (const reference of seen.reference) scrubber.learnReference(reference);
  scrubber.learnTexts(seen.all);
  return scrubber;
}

/**
 * The one way out for events: captures, bug reports and `inspect` are all made from what this gives. The scrubber has to
 * have learned from the whole log that they are part of.
 */
export function withoutSecrets(events: OpenEvent[], scrubber: Scrubber): Iterable<OpenEvent> {
  const scrubbed = new Map<string, string>();
  const text = (value: string) => {
    const result = scrubbed.get(value) ?? scrubber.scrub(value);
    scrubbed.set(value, result);
    return result;
  };
  return rewriteEvents(events, rewriteWith(text));
}
