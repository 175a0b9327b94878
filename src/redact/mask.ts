import { GRANTS } from '../openclaw/routes.ts';
import { replaceSpans, spansOf } from './spans.ts';

/** Hides capability URLs and media tickets on screen. The length stays, so spans still fit. */
export function maskOnScreen(text: string): string {
  const spans = GRANTS.flatMap((grant) => spansOf(text, grant));
  return spans.length ? replaceSpans(text, spans, (secret) => '•'.repeat(secret.length)) : text;
}
