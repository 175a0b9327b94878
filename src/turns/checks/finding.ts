import { catalogue, type ProblemCode, type Severity } from '../../problems/catalogue.ts';
import { type Problem, problem } from '../../problems/problem.ts';

export interface Finding extends Problem {
  /** Observed: the gateway or the browser said so. Inferred: it follows from the rules, or is a guess. */
  basis: 'observed' | 'inferred';
  /** The remedy of the cause that the evidence shows. */
  advice: string;
  /** Keys of the events that show it. */
  events: number[];
}

export interface Claim {
  what: string;
  effect?: string;
  events: (number | undefined)[];
  /** Default: the catalogue's, which has to cover every cause. */
  advice?: string;
  severity?: Severity;
}

export function observed(code: ProblemCode, { what, effect = '', events, advice, severity }: Claim): Finding {
  return {
    ...problem(code, what, effect, severity),
    basis: 'observed',
    advice: advice ?? catalogue[code].advice,
    events: events.filter((key) => key !== undefined),
  };
}

export const inferred = (code: ProblemCode, claim: Claim): Finding => ({ ...observed(code, claim), basis: 'inferred' });

/** A problem that the normalizer found in what these events held. */
export const fromProblem = (found: Problem, events: number[]): Finding => ({
  ...found,
  basis: 'inferred',
  advice: catalogue[found.code].advice,
  events,
});
