import type { HostedHtml } from '../../../openclaw/facts.ts';
import { type DocumentFacts, readDocument } from '../../../openclaw/widget-document.ts';
import { quote } from '../../../problems/problem.ts';
import { type Finding, inferred } from '../finding.ts';

const known = new WeakMap<HostedHtml, DocumentFacts>();

/** What a document that is loaded by id has against it before it runs. */
export function documentFindings(hosted: HostedHtml, event: number, name: string): { refused?: Finding; relative: Finding[] } {
  const facts = known.get(hosted) ?? readDocument(hosted.html);
  known.set(hosted, facts);
  const events = [event];
  const refused =
    facts.refused &&
    inferred('widget/refused-element', {
      what: `${name} holds an element <${facts.refused}>.`,
      effect: 'The page shows a blank, and no message.',
      events,
    });
  const what = `${name} loads ${facts.relative.map(({ address }) => quote(address)).join(', ')}.`;
  return {
    refused: refused || undefined,
    relative: facts.relative.length ? [inferred('widget/relative-resource', { what, events })] : [],
  };
}
