import { groupBy } from '../../general/group-by.ts';
import type { Directive, Normalized } from '../../normalizer/types.ts';
import type { Finding } from './finding.ts';
import { fromProblem } from './finding.ts';
import type { Output } from './output.ts';

/** A directive, and where the turn has it. */
export interface Written<D extends Directive = Directive> extends Omit<Output, 'name'> {
  directive: D;
  origin: 'reply' | 'block' | 'call' | 'gateway';
}

type Place = Pick<Written, 'where' | 'origin' | 'call'> & { events: number[] };

/** The directives of a reading, and its problems that are no directive's. Only a span in the reply's own text is kept. */
export function writtenIn(
  { directives, problems }: Normalized,
  { events, ...place }: Place,
): { written: Written[]; general: Finding[] } {
  const isInReply = place.origin === 'reply';
  const findings = problems.map((found) =>
    fromProblem(isInReply ? found : { ...found, span: undefined, fix: undefined }, events),
  );
  const byDirective = groupBy(findings, ({ directive }) => directive);
  const written = directives.map((directive, index) => ({
    ...place,
    directive,
    accepted: directive.accepted,
    span: isInReply ? directive.span : undefined,
    predictions: byDirective.get(index) ?? [],
  }));
  return { written, general: byDirective.get(undefined) ?? [] };
}

export const ofKind = <Item extends { directive?: Directive }, Kind extends Directive['kind']>(items: Item[], kind: Kind) =>
  items.filter((item): item is Item & Written<Extract<Directive, { kind: Kind }>> => item.directive?.kind === kind);
