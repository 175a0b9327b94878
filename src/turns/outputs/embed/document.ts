import { oncePer } from '../../../general/memoized.ts';
import type { HostedHtml } from '../../../openclaw/facts.ts';
import { readDocument } from '../../../openclaw/widget-document.ts';
import { quote } from '../../../problems/problem.ts';
import { type Finding, inferred } from '../../receipts/finding.ts';

export const factsOf = oncePer(({ html }: HostedHtml) => readDocument(html));

export function relativeFinding(name: string, addresses: string[], events: number[]): Finding | undefined {
  if (!addresses.length) return undefined;
  return inferred('widget/relative-resource', {
    what: `${name} has no folder from which to load ${addresses.map((address) => quote(address)).join(', ')}.`,
    events,
  });
}

/** What a document that is loaded by id has against it before it runs. */
export function documentFindings(hosted: HostedHtml, event: number, name: string): { refused?: Finding; relative: Finding[] } {
  const facts = factsOf(hosted);
  const events = [event];
  const refused =
    facts.refused &&
    inferred('widget/refused-element', {
      what: `${name} holds an element <${facts.refused}>, so the sandbox shows a blank frame instead.`,
      events,
    });
  const addresses = facts.relative.map(({ address }) => address);
  return { refused: refused || undefined, relative: [relativeFinding(name, addresses, events) ?? []].flat() };
}
