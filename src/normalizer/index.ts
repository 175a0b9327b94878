export type { ProblemCode, Severity } from '../problems/catalogue.ts';
export type { Edit, Problem, Span } from '../problems/problem.ts';
export { type FrameOptions, resolveFrame } from './frame.ts';
export { normalize } from './normalize.ts';
export type { Directive, Message, Normalized, Options, Payload, Preview } from './types.ts';
