import { escaped } from '../general/inert.ts';

export interface Output {
  stdout?: string;
  stderr?: string;
  /** 0: no error-level problem. 1: at least one. 2: unusable input. */
  exitCode: 0 | 1 | 2;
}

export const refuse = (message: string): Output => ({ stderr: `rich-output: ${escaped(message)}\n`, exitCode: 2 });
