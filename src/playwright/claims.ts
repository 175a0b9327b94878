import type { ReportedTurn } from '../files/write/report.ts';
import { catalogue, type ProblemCode } from '../problems/catalogue.ts';
import { isWarningOrError, quote } from '../problems/problem.ts';
import { identityOf } from '../turns/outputs/file/file.ts';
import { namesOf, namesThereAre } from './embeds.ts';

/** What a matcher says of some turns. */
export interface Claim {
  /** Completes “Expected the turn to …”. */
  words: string;
  /** It holds by something's being absent. */
  isOfAbsence?: boolean;
  /** `holds` is absent if that is not known, which proves neither the claim nor its opposite. */
  judge(turns: ReportedTurn[]): { holds?: boolean; note?: string };
}

/** The newest turn that names a thing decides. */
function outcomeIn(byTurn: { outcome: string }[][], wanted: string, ifUnnamed: () => string): ReturnType<Claim['judge']> {
  const outcomes = byTurn.findLast((items) => items.length)?.map(({ outcome }) => outcome);
  if (!outcomes) return { holds: false, note: ifUnnamed() };
  if (outcomes.includes(wanted)) return { holds: true };
  return outcomes.includes('unknown') ? { note: 'Its outcome is not known.' } : { holds: false };
}

function checkCode(code: ProblemCode): void {
  if (!Object.hasOwn(catalogue, code)) throw new TypeError(`There is no problem code “${code}”.`);
}

export function delivers(source: string): Claim {
  const isIt = (spelling: string) => identityOf(spelling) === identityOf(source);
  const judge: Claim['judge'] = (turns) => {
    const named = turns.map(({ attachments }) =>
      attachments.filter(({ source: own, spellings = [] }) => [own, ...spellings].some(isIt)),
    );
    const others = new Set(turns.flatMap(({ attachments }) => attachments.map((other) => quote(other.source))));
    return outcomeIn(named, 'delivered', () => (others.size ? `The files are ${[...others].join(', ')}.` : 'There is no file.'));
  };
  return { words: `deliver “${source}”`, judge };
}

export function showsEmbed(name: string): Claim {
  const judge: Claim['judge'] = (turns) => {
    const named = turns.map(({ embeds }) => embeds.filter(({ preview }) => namesOf(preview).includes(name)));
    return outcomeIn(named, 'shown', () => namesThereAre(turns.flatMap(({ embeds }) => embeds)));
  };
  return { words: `show the embed “${name}”`, judge };
}

export function hasNoProblems(ignore: ProblemCode[]): Claim {
  ignore.forEach(checkCode);
  const judge: Claim['judge'] = (turns) => {
    if (turns.some(({ problems }) => problems.some((found) => isWarningOrError(found) && !ignore.includes(found.code))))
      return { holds: false };
    // A turn that is still awaited is unknown with no code.
    const isOk = ({ status, state, unknowns = [] }: ReportedTurn) =>
      status === 'ok' ||
      (state !== 'running' &&
        (status !== 'unknown' || unknowns.length > 0) &&
        unknowns.every(({ code }) => ignore.includes(code)));
    return turns.length && turns.every(isOk) ? { holds: true } : { note: 'It is not known whether everything was delivered.' };
  };
  return { words: 'have no problems', isOfAbsence: true, judge };
}

export function hasProblem(code: ProblemCode): Claim {
  checkCode(code);
  return {
    words: `have the problem ${code}`,
    judge: (turns) => ({
      holds: turns.some(({ problems, unknowns = [] }) => [...problems, ...unknowns].some((found) => found.code === code)),
    }),
  };
}
