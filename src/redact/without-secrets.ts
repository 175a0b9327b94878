import { digestOf } from '../general/digest.ts';
import type { Fields } from '../general/fields.ts';
import { memoized } from '../general/memoized.ts';
import { METHODS } from '../openclaw/methods.ts';
import { readPartOf, rewriteAddress } from '../openclaw/routes.ts';
import type { Rewrite, TextKind } from '../openclaw/shape.ts';
import { isCredential } from './opaque.ts';
import { type OpenEvent, rewriteEvents } from './rewrite-events.ts';
import type { Scrubber } from './scrubber.ts';
import { REMOVED, withoutSecretFields } from './secret-fields.ts';

const MESSAGE_FILE = /^(?:path|filePath|fileUrl|files?|image|attachments?|url)$/;

/** Only the message tool's `path` and its like are known to name a file. In any other tool they may hold a key. */
function kindOfField(field: string, holders: readonly Fields[]): TextKind {
  const isSent = MESSAGE_FILE.test(field) && holders.some(({ name }) => name === 'message');
  if (isSent || /^(?:media(?:Urls?)?|entryUrl)$/.test(field)) return 'reference';
  return /^(?:viewId|docId|toolCallId)$/.test(field) ? 'id' : /^(?:widget_code|html)$/.test(field) ? 'html' : 'prose';
}

export function rewriteWith(text: (value: string, kind: TextKind) => string, secret?: (value: string) => void): Rewrite {
  const reference = (value: string) => text(value, 'reference');
  return (leaf, value, holders) => {
    const ofField = (said: string, field = '') => text(said, kindOfField(field, holders));
    if (leaf === 'free') return withoutSecretFields(value, { text: ofField, secret });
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
  const seen = { id: new Set<string>(), reference: new Set<string>(), html: new Set<string>(), text: new Set<string>() };
  const secret = (value: string) => value !== REMOVED && scrubber.learnSecret(value);
  const collect = (value: string, kind: TextKind) => {
    if (kind === 'id' || kind === 'reference') seen[kind].add(value);
    seen[kind === 'html' ? kind : 'text'].add(value);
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
  scrubber.learnTexts(seen.text);
  scrubber.learnTexts(seen.html, true);
  return scrubber;
}

/**
 * The one way out for events: captures, bug reports and `inspect` are all made from what this gives. The scrubber has to
 * have learned from the whole log that they are part of. `altered` collects a digest of each text and document that lost a secret.
 */
export function withoutSecrets(events: OpenEvent[], scrubber: Scrubber, altered: Set<string>): Iterable<OpenEvent> {
  const [ofDocument, ofText] = [memoized((html) => scrubber.scrub(html, true)), memoized((text) => scrubber.scrub(text))];
  const text = (value: string, kind: TextKind) => {
    const result = (kind === 'html' ? ofDocument : ofText)(value);
    if (result !== value && /^(?:html|message|prose|error)$/.test(kind)) altered.add(digestOf(result));
    return result;
  };
  return rewriteEvents(events, rewriteWith(text));
}
