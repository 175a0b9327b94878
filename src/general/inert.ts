/** Control and direction characters could rewrite a terminal's screen or turn a line round, so they are spelled out. */
export function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const named = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\u200d': character }[character];
    return named ?? (code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`);
  });
}

export const escapedLines = (text: string): string => text.replace(/[^\n\t]+/g, escaped);

const unitsOf = (character: string) =>
  character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The same JSON, with those of them escaped that `JSON.stringify` leaves raw. */
export const inertJson = (json: string): string => json.replace(/[\x7f-\x9f\p{Cf}\u2028\u2029]|#(?=#\[)/gu, unitsOf);

/** A CI runner obeys a printed line that opens with `::` or holds `##[`. The escapes read the same in a script's string. */
export const withoutRunnerCommands = (text: string): string => text.replace(/(?<=^[^\S\n]*):(?=:)|#(?=#\[)/gm, unitsOf);
