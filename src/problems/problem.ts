import { catalogue, type ProblemCode, type Severity } from './catalogue.ts';

/** UTF-16 offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

export interface Problem {
  code: ProblemCode;
  severity: Severity;
  message: string;
  span?: Span;
  fix?: Edit;
  /** Index of the directive that it is about. */
  directive?: number;
}

/** A message reads alone: what is wrong, why the rule exists, and what OpenClaw then does. */
export function problem(code: ProblemCode, what: string, effect: string, severity = catalogue[code].severity): Problem {
  return { code, severity, message: `${what} ${catalogue[code].why} ${effect}`.trim() };
}

const LONGEST_QUOTE = 120;

export function quote(value: string): string {
  if (value.length <= LONGEST_QUOTE) return `“${value}”`;
  // Cutting at a query's start keeps half a signature out of the message.
  const head = value.slice(0, LONGEST_QUOTE).split('?')[0] ?? '';
  return `“${head.toWellFormed()}…”`;
}

export const isWarningOrError = ({ severity }: { severity: Severity }): boolean => severity !== 'info';
export const isError = ({ severity }: { severity: Severity }): boolean => severity === 'error';
export const counted = (count: number, noun: string): string => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
