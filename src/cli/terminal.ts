import type { Severity } from '../problems/catalogue.ts';

const COLOURS = { error: 31, warning: 33, info: 36, fix: 32, faint: 2, bold: 1 };

export type Paint = (style: Severity | 'fix' | 'faint' | 'bold', text: string) => string;

export const painter =
  (coloured: boolean): Paint =>
  (style, text) =>
    coloured ? `\x1b[${COLOURS[style]}m${text}\x1b[0m` : text;

/** Control and direction characters could rewrite the terminal's screen, so they are spelled out. */
export function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const named = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\u200d': character }[character];
    return named ?? (code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`);
  });
}

/** JSON leaves these raw, though a terminal acts on them. */
export const safeJson = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;
