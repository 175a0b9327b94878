import { digestOf } from '../../general/digest.ts';
import type { TextKind } from '../../openclaw/shape.ts';
import { CROSSED_OUT } from '../../redact/placeholders.ts';
import { opened, rewriteEvents } from '../../redact/rewrite-events.ts';
import { rewriteWith } from '../../redact/without-secrets.ts';
import type { Capture } from '../capture-format.ts';

/** One text that a capture holds. `isAltered`: something in it is crossed out. */
export interface SharedText {
  heading: string;
  text: string;
  isAltered: boolean;
}

const HEADINGS: Record<TextKind, string> = {
  message: 'Messages',
  prose: 'Prompts, tool data and console output',
  name: 'Titles',
  error: 'Errors',
  html: 'Documents',
  reference: 'Files and addresses',
  address: 'Files and addresses',
  request: 'Files and addresses',
  id: 'Ids and names',
  presence: 'Ids and names',
};

/** Every string of a capture once, in the order of the headings, for a person to read before sharing it. */
export function sharedTexts({ events, prose, altered = [] }: Capture): SharedText[] {
  const kinds = new Map<string, TextKind>();
  const collect = rewriteWith((text, kind) => {
    if (!kinds.has(text)) kinds.set(text, kind);
    return text;
  });
  for (const _ of rewriteEvents(events.map(opened), collect));
  const [order, digests] = [Object.keys(HEADINGS), new Set(altered)];
  return [...kinds]
    .sort(([, a], [, b]) => order.indexOf(a) - order.indexOf(b))
    .map(([text, kind]) => {
      const isWritten = /^(?:html|message)$/.test(kind);
      return {
        heading: HEADINGS[kind],
        text,
        isAltered: isWritten && prose ? digests.has(digestOf(text)) || text.includes('•') : CROSSED_OUT.test(text),
      };
    });
}
