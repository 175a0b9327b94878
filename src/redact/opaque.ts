const PARTS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Words and numbers are longer than this on average, and the stretches of one kind in random text are shorter. */
const SHORTEST_WORDS = 3;

export const mixesLettersAndDigits = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

function looksRandom(value: string): boolean {
  const parts = value.match(PARTS) ?? [];
  const { length } = parts.join('');
  return length >= 18 && /[a-z]/i.test(value) && length / parts.length < SHORTEST_WORDS;
}

/** Whether a value was made by a machine, and is long enough to be a key. */
export const isOpaque = (value: string): boolean =>
  looksRandom(value) || (value.match(/[a-z\d]{20,}/gi) ?? []).some(mixesLettersAndDigits);

/** Whether what stands where a secret belongs is one, and not a word such as “password”. */
export const isCredential = (value: string): boolean => isOpaque(value) || (value.length >= 8 && mixesLettersAndDigits(value));
