import { digestOf } from '../general/digest.ts';

/** Whatever Markdown did to a user message, the socket and the page agree on its letters and digits. */
export const promptKey = (text: string): string =>
  digestOf(
    text
      .slice(0, 2000)
      .replace(/[^\p{L}\p{N}]/gu, '')
      .slice(0, 200),
  );
