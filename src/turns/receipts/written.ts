import { groupBy } from '../../general/group-by.ts';
import { localPath } from '../../normalizer/media/file-name.ts';
import type { Directive, EmbedDirective, MediaDirective, Normalized } from '../../normalizer/types.ts';
import { targetOf } from '../../openclaw/embed-target.ts';
import { catalogue } from '../../problems/catalogue.ts';
import type { Settings } from '../assemble/record.ts';
import { type Attachment, allFindings, type Embed, type Inspection, type Results } from '../turn.ts';
import { type Finding, fromProblem } from './finding.ts';
import { type Step, step } from './trail.ts';

/** Where some directives were written. */
export interface Origin {
  events: number[];
  /** The note of the `written` step. */
  where: string;
  /** Leaves out a directive that cannot be judged, such as one that is still being written. */
  skip?(directive: Directive): boolean;
}

function opening({ accepted }: Directive, findings: Finding[], where: string): Step[] {
  const parsed = accepted
    ? step('parsed', 'ok', 'The parser accepts it.')
    : step('parsed', 'failed', findings[0]?.message ?? 'The parser leaves it as text.');
  return [step('written', 'ok', where), parsed];
}

/** The finding, if any, that keeps a directive from working although the parser accepts it. */
const fatalOf = (findings: Finding[]) => findings.find(({ code }) => catalogue[code].fatal);

function attachmentOf(directive: MediaDirective, findings: Finding[], where: string): Attachment {
  const { source, span, accepted } = directive;
  const others = findings.filter(({ code }) => code !== 'media/left-to-gateway');
  if (others.length < findings.length) return attachmentOf({ ...directive, accepted: true }, others, where);
  const outcome = !accepted || fatalOf(findings) ? 'rejected' : 'unknown';
  return { source, span, findings, trail: opening(directive, findings, where), outcome };
}

function embedOf(directive: EmbedDirective, findings: Finding[], where: string, release: string): Embed {
  const { preview, span, accepted } = directive;
  const trail = opening(directive, findings, where);
  const blocked = accepted && fatalOf(findings);
  if (blocked) trail.push(step('loaded', 'failed', blocked.message));
  const target = accepted && preview ? targetOf(preview, release) : undefined;
  return { preview, target, span, findings, trail, outcome: accepted && !blocked ? 'unknown' : 'failed' };
}

/** One name for the spellings of a reference that are sure to mean one file. */
export const identityOf = (source: string): string => localPath(source).replace(/(?<=^|\/)(?:\.\/)+/g, '');

/** A reference written twice is one attachment, with the fate of its best spelling. */
export function merged(attachments: Attachment[]): Attachment {
  const best = attachments.find(({ outcome }) => outcome !== 'rejected') ?? (attachments[0] as Attachment);
  if (attachments.length === 1) return best;
  const sources = new Set(attachments.flatMap(({ source, spellings = [] }) => [source, ...spellings]));
  sources.delete(best.source);
  return { ...best, spellings: [...sources], findings: attachments.flatMap(({ findings }) => findings) };
}

function labelOf(directive: Directive): string {
  if (directive.kind === 'media') return directive.source;
  return directive.kind === 'tag' ? `[[${directive.name}]]` : 'embed';
}

/** What the text alone says of its directives, before any evidence. */
export function writtenIn(result: Normalized, { events, where, skip }: Origin): Results {
  const byDirective = groupBy(result.problems, ({ directive }) => directive);
  const findingsOf = (index?: number) => (byDirective.get(index) ?? []).map((found) => fromProblem(found, events));
  const results: Results = { tools: [], attachments: [], embeds: [], tags: [], examples: [], general: findingsOf(undefined) };
  for (const [index, directive] of result.directives.entries()) {
    if (skip?.(directive)) continue;
    const findings = findingsOf(index);
    const { accepted, span } = directive;
    if (!accepted && findings.some(({ code }) => catalogue[code].example))
      results.examples.push({ label: labelOf(directive), span, findings });
    else if (directive.kind === 'tag') results.tags.push({ name: directive.name, id: directive.id, accepted, span, findings });
    else if (directive.kind === 'embed') results.embeds.push(embedOf(directive, findings, where, result.rules));
    else results.attachments.push(attachmentOf(directive, findings, where));
  }
  const byIdentity = groupBy(results.attachments, ({ source }) => identityOf(source));
  return { ...results, attachments: [...byIdentity.values()].map(merged) };
}

/** A span in a tool's text is none in the reply. */
export const unplaced = <T extends { findings: Finding[] }>(item: T): T => ({
  ...item,
  span: undefined,
  findings: item.findings.map((finding) => ({ ...finding, span: undefined, fix: undefined })),
});

/** The four panes for text that no gateway has seen. */
export function inspectText(text: string, result: Normalized, settings: Settings): Inspection {
  const prediction = settings.channel && result.sends ? { channel: settings.channel, sends: result.sends } : undefined;
  const written = writtenIn(result, { events: [], where: 'In the input.' });
  const raw = { text, source: 'typed', note: '' } as const;
  return { ...written, prediction, raw, visibleText: result.text, rules: result.rules, settings, findings: allFindings(written) };
}
