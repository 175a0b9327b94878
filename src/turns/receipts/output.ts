import type { UnknownCode } from '../../problems/catalogue.ts';
import type { Span } from '../../problems/problem.ts';
import type { Call } from '../calls/calls.ts';
import type { Part } from '../parts.ts';
import type { Finding } from './finding.ts';
import type { ObservedTurn, Reader } from './observed-turn.ts';
import type { Inquiry, Stage, Step } from './trail.ts';

/** Something that a turn meant its reader to get. */
export interface Output {
  name: string;
  span?: Span;
  /** The note of the `written` step. */
  where: string;
  /** For a directive: whether the parser accepts it. */
  accepted?: boolean;
  /** What the parser's rules say of it. An observation can replace them. */
  predictions: Finding[];
  /** The step at which a failure that the rules predict happens. Default: `gateway`. */
  failsAt?: Step['name'];
  /** The tool call that it comes from. */
  call?: Call;
  /** The step at which it ended before any reader was involved, as when its tool call failed. */
  stoppedAt?: Stage;
}

/** What a tracer observed. `findings` are faults of something that did reach the reader. */
export interface Trace<Details = object> {
  stages: Stage[];
  findings?: Finding[];
  details?: Details;
}

export interface Unknown {
  code: UnknownCode;
  message: string;
}

/** What is said of a turn as a whole. */
export interface Remarks {
  findings?: (Finding | undefined)[];
  unknowns?: Unknown[];
  inquiry?: Inquiry;
}

export interface Receipt {
  outcome: 'delivered' | 'failed' | 'waiting' | 'unknown';
  trail: Step[];
  findings: Finding[];
  /** The event that shows that the reader got it. Only a delivered output has one. */
  proof?: number;
  unknown?: Unknown;
  /** The observed steps, with what each awaits or could ask. */
  stages: Stage[];
}

/** An output with its receipt. `facts` are short lines that the panel and the reports show under its name. */
export type Judged<O = Output> = O & Receipt & { kind: string; noun: string; facts?: string[] };

export interface OutputKind<O extends Output = Output> {
  name: string;
  /** What a sentence calls one. */
  noun: string;
  /** Its outputs, and all the parts that they account for. */
  find(parts: Part[], turn: ObservedTurn): { outputs: O[]; claims: Part[] };
  /** With no entry for the turn's reader, its outputs are unknown. */
  trace: { [Each in Reader]?: (output: O, turn: ObservedTurn) => Trace };
  remarks?(turn: ObservedTurn, judged: readonly Judged<O>[]): Remarks;
}
