import type { ProblemCode, Severity } from '../problems/catalogue.ts';
import { type Edit, type Problem, problem, type Span } from '../problems/problem.ts';
import type { Draft } from './draft.ts';
import type { Directive } from './types.ts';

/** A problem before it has its message and its place in the input. */
export interface Fault {
  code: ProblemCode;
  what: string;
  effect: string;
  severity?: Severity;
  /** Default: the directive's span. */
  span?: Span;
  fix?: Edit;
}

export const STAYS_TEXT = 'It stays as text.';

/** How far from a fix the line under a table's heading is looked for. */
const TABLE_REACH = 20_000;

/** A cell of a table cannot hold a line break. */
function breaksTable({ start, text: replacement }: Edit, draft: Draft | undefined): boolean {
  if (!draft || !replacement.includes('\n')) return false;
  const { text } = draft;
  const line =
    text
      .slice(Math.max(0, start - 500), start)
      .split('\n')
      .at(-1) + (text.slice(start, start + 500).split('\n', 1)[0] ?? '');
  if (!line.includes('|')) return false;
  const block =
    text
      .slice(Math.max(0, start - TABLE_REACH), start)
      .split('\n\n')
      .at(-1) +
    text
      .slice(start, start + 1000)
      .split('\n', 2)
      .join('\n');
  return /^(?=.*\|)[ \t|:]*-[ \t|:-]*\r?$/m.test(block);
}

/** Collects directives and their problems from every step. */
export class Report {
  readonly #entries = new Map<Directive, Problem[]>();

  readonly #notes: Problem[] = [];

  /** A problem of the reply that is no directive's. */
  note(draft: Draft, { code, what, effect, span }: Fault & { span: Span }): void {
    this.#notes.push({ ...problem(code, what, effect), span: draft.toInput(span) });
  }

  /** The same where the input is no text. */
  remark({ code, what, effect, severity }: Fault): void {
    this.#notes.push(problem(code, what, effect, severity));
  }

  /** Spans and fixes are in `draft`, or in the input already when there is none. */
  add<T extends Directive>(draft: Draft | undefined, directive: T, faults: Fault[] = []): T {
    const place = (span: Span) => draft?.toInput(span) ?? { start: span.start, end: span.end };
    if (directive.span) directive.span = place(directive.span);
    this.#entries.set(directive, []);
    for (const { span, fix, ...fault } of faults) {
      this.blame(directive, {
        ...fault,
        span: span && place(span),
        fix: fix && !breaksTable(fix, draft) ? { ...place(fix), text: fix.text } : undefined,
      });
    }
    return directive;
  }

  blame(directive: Directive, { code, what, effect, severity, span = directive.span, fix }: Fault): void {
    this.#entries.get(directive)?.push({ ...problem(code, what, effect, severity), ...(span && { span }), ...(fix && { fix }) });
  }

  isBlamed(directive: Directive): boolean {
    return Boolean(this.#entries.get(directive)?.length);
  }

  get directives(): Directive[] {
    return [...this.#entries.keys()];
  }

  /** In the order written; those without a span come last. */
  finish(): { directives: Directive[]; problems: Problem[] } {
    const position = ({ span }: Directive) => span?.start ?? Number.MAX_SAFE_INTEGER;
    const directives = this.directives.sort((a, b) => position(a) - position(b));
    const problems = directives.flatMap((directive, index) =>
      (this.#entries.get(directive) ?? []).map((found) => ({ ...found, directive: index })),
    );
    return { directives, problems: [...problems, ...this.#notes] };
  }
}
