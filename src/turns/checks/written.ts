import { groupBy } from '../../general/group-by.ts';
import type { Directive, Normalized } from '../../normalizer/types.ts';
import { isError, type Span } from '../../problems/problem.ts';
import {
  type Attachment,
  type Embed,
  type Finding,
  type Inspection,
  type Settings,
  type Step,
  step,
  type Tag,
  trailOf,
} from './model.ts';

/** What the text alone says of a reply's directives, before any evidence. */
export type Written = Pick<Inspection, 'attachments' | 'embeds' | 'tags' | 'general'>;

function opening({ accepted }: Directive, findings: Finding[], where: string): Step[] {
  const parsed = accepted
    ? step('parsed', 'ok', 'The parser accepts it.')
    : step('parsed', 'failed', findings[0]?.message ?? 'The parser leaves it as text.');
  return [step('written', 'ok', where), parsed];
}

/** A structured reference passes the parser and is still against the protocol. */
const REFUSES_REFERENCE =
  /^media\/(?:not-https|credentials|.*-host|invalid-url|unsupported-scheme|path-traversal|bad-home|too-long)$/;

/** `skip` leaves out a directive that is still being written. */
export function writtenIn(
  result: Normalized,
  events: number[],
  where: string,
  skip?: (directive: Directive) => boolean,
): Written {
  const byDirective = groupBy(result.problems, ({ directive }) => directive);
  const findingsOf = (index?: number) =>
    (byDirective.get(index) ?? []).map((found): Finding => ({ ...found, evidence: 'inferred', events }));
  const attachments = new Map<string, Attachment>();
  const embeds: Embed[] = [];
  const tags: Tag[] = [];
  for (const [index, directive] of result.directives.entries()) {
    if (skip?.(directive)) continue;
    const findings = findingsOf(index);
    const { accepted, span } = directive;
    const trail = opening(directive, findings, where);
    if (directive.kind === 'tag') tags.push({ name: directive.name, id: directive.id, accepted, span, findings });
    else if (directive.kind === 'embed') {
      const blocked = accepted ? findings.find(({ code }) => /-blocked$|invalid-block$/.test(code)) : undefined;
      if (blocked) trail.push(step('loaded', 'failed', blocked.message));
      embeds.push({
        preview: directive.preview,
        accepted,
        span,
        findings,
        trail,
        outcome: accepted && !blocked ? 'unknown' : 'failed',
      });
    } else {
      const refused = !accepted || findings.some((found) => isError(found) && REFUSES_REFERENCE.test(found.code));
      const attachment: Attachment = {
        source: directive.source,
        span,
        findings,
        trail: trailOf(trail),
        outcome: refused ? 'rejected' : 'unknown',
      };
      // A reference written twice is one attachment, with the fate of its best spelling.
      const earlier = attachments.get(directive.source);
      if (!earlier) attachments.set(directive.source, attachment);
      else {
        earlier.findings.push(...findings);
        if (earlier.outcome === 'rejected' && !refused) Object.assign(earlier, { ...attachment, findings: earlier.findings });
      }
    }
  }
  return { attachments: [...attachments.values()], embeds, tags, general: findingsOf(undefined) };
}

export const allFindings = ({ general, attachments, embeds, tags }: Written): Finding[] => [
  ...general,
  ...[...attachments, ...embeds, ...tags].flatMap(({ findings }) => findings),
];

/** The four panes for text that no gateway has seen. */
export function inspectText(text: string, result: Normalized, settings: Settings): Inspection {
  const written = writtenIn(result, [], 'In the input.');
  const raw = { text, source: 'typed', note: '' } as const;
  return { ...written, raw, visibleText: result.text, rules: result.rules, settings, findings: allFindings(written) };
}

export const lastLineOf = (text: string): Span => ({ start: text.trimEnd().lastIndexOf('\n') + 1, end: text.length });
