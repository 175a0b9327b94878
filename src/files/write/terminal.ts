import { inertJson } from '../../general/inert.ts';
import type { Severity } from '../../problems/catalogue.ts';

const COLOURS = { error: 31, warning: 33, info: 36, fix: 32, faint: 2, bold: 1 };

export type Paint = (style: Severity | 'fix' | 'faint' | 'bold', text: string) => string;

export const painter =
  (coloured: boolean): Paint =>
  (style, text) =>
    coloured ? `\x1b[${COLOURS[style]}m${text}\x1b[0m` : text;

export const safeJson = (value: unknown): string => `${inertJson(JSON.stringify(value, null, 2))}\n`;
