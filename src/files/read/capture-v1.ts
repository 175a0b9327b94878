import type { TraceEvent } from '../../events/event.ts';
import { promptKey } from '../../events/prompt-key.ts';
import { fieldsOf, parseJson } from '../../general/fields.ts';
import { summarizeRequest } from '../../openclaw/decode.ts';
import type { RequestSummary } from '../../openclaw/method.ts';

/**
 * Version 1 had a prompt's letters in place of its digest, said less of a request, and called a refusal an answer. Only the
 * names of its sockets tell that it was made from a HAR file.
 */
export function fromVersion1(
  written: unknown[],
  parse: (events: unknown[]) => TraceEvent[],
): { source: 'har' | 'page'; events: TraceEvent[] } {
  const renamed = written.map((event) => (fieldsOf(event).kind === 'answer' ? { ...fieldsOf(event), kind: 'refusal' } : event));
  const requests = new Map<string, RequestSummary>();
  const events = parse(renamed).map((event) => {
    if (event.kind === 'view') return { ...event, prompt: promptKey(event.prompt) };
    if (event.kind !== 'frame') return event;
    const key = `${event.socket} ${event.id}`;
    if (event.type === 'req') requests.set(key, summarizeRequest(fieldsOf(parseJson(event.text)).params));
    return event.request ? { ...event, request: { ...requests.get(key), ...event.request } } : event;
  });
  return { source: events.some((event) => event.kind === 'frame' && event.socket.startsWith('har-')) ? 'har' : 'page', events };
}
