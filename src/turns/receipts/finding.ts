import type { Ask } from '../../events/ask.ts';
import type { Fault } from '../../normalizer/report.ts';
import { catalogue, type ProblemCode, type Severity } from '../../problems/catalogue.ts';
import type { Problem } from '../../problems/problem.ts';
import type { Absence } from '../assemble/coverage.ts';
import type { Quoted } from '../assemble/gateway-log.ts';

export interface Finding extends Problem {
  /** Observed: the gateway or the browser said so. Inferred: it follows from the rules, or is a guess. */
  basis: 'observed' | 'inferred';
  /** The remedy of the cause that the evidence shows. */
  advice: string;
  /** Keys of the events that show it. */
  events: number[];
  /** For a widget: it came after the widget had loaded, as after a click. */
  isLate?: boolean;
  /** For a widget: the line of its author's own code. */
  line?: number;
  /** The line of the gateway's log that gives its cause. */
  logLine?: Quoted;
  /** What the gateway could be asked, in order to tell its cause. */
  questions?: Ask[];
  /** It rests on settings that were not seen. */
  isAssumed?: boolean;
  /** Set if it holds only because something did not happen. */
  absence?: Absence;
}

export interface Claim {
  what: string;
  effect?: string;
  events: (number | undefined)[];
  /** Default: the catalogue's, which has to cover every cause. */
  advice?: string;
  severity?: Severity;
  absence?: Absence;
  logLine?: Quoted;
  questions?: Ask[];
}

function quotation({ words, isShared }: Quoted): string {
  return `Its log says “${words}”${isShared ? ', though that line fits a turn of another session as well' : ''}.`;
}

export function observed(code: ProblemCode, claim: Claim): Finding {
  const { what, effect, events, advice = catalogue[code].advice, severity = catalogue[code].severity, ...more } = claim;
  return {
    ...more,
    code,
    severity,
    message: [what, effect, more.logLine && quotation(more.logLine)].filter(Boolean).join(' '),
    basis: 'observed',
    advice,
    events: [...events, more.logLine?.event].filter((key) => key !== undefined),
  };
}

export const inferred = (code: ProblemCode, claim: Claim): Finding => ({ ...observed(code, claim), basis: 'inferred' });

/** A problem that the normalizer found in what these events held. */
export const fromProblem = (found: Problem, events: number[]): Finding => ({
  ...found,
  // The rule's reason is on the code's page.
  message: found.message.replace(` ${catalogue[found.code].why}`, ''),
  basis: 'inferred',
  advice: catalogue[found.code].advice,
  events,
});

/** A claim that rests on something absent holds only if we were looking. */
export const holds = ({ absence }: Finding, { gapBehind }: { gapBehind(need: Absence): unknown }): boolean =>
  !(absence && gapBehind(absence));

/** What the rules foretell of a tool's call. */
export const foretold = (faults: Fault[], { event }: { event: number }): Finding[] =>
  faults.map(({ code, what, effect }) => inferred(code, { what, effect, events: [event] }));
