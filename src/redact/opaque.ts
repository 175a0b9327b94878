import { isRandom } from './randomness.ts';

const mixesLettersAndDigits = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

/** Whether a value was made by a machine, and is long enough to be a key. */
export const isOpaque = (value: string): boolean =>
  isRandom(value) || (value.match(/[a-z\d]{20,}/gi) ?? []).some(mixesLettersAndDigits);

/** Whether what stands where a secret belongs is one, and not a word such as “password”. */
export const isCredential = (value: string): boolean => isOpaque(value) || (value.length >= 8 && mixesLettersAndDigits(value));
