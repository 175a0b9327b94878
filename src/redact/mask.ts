import { GRANTS } from '../openclaw/routes.ts';
import { replaceSpans, spansOf } from './spans.ts';

export const grantsIn = (text: string) => GRANTS.flatMap((grant) => spansOf(text, grant));

/** Hides capability URLs and media tickets on screen. The length stays, so spans still fit. */
export const maskOnScreen = (text: string): string => replaceSpans(text, grantsIn(text), (secret) => '•'.repeat(secret.length));
