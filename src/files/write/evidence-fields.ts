import type { TraceEvent } from '../../events/event.ts';
import { compact, fieldsOf, isFields, parseJson } from '../../general/fields.ts';

const LONGEST_TEXT = 1200;
const MOST_ITEMS = 6;
/** These tell frames and rows apart, or are said elsewhere in a report, and show nothing of a fault. */
const BOOKKEEPING = new Set([
  'seq',
  'socket',
  'sessionKey',
  'sessionId',
  'idempotencyKey',
  'timestamp',
  'activeRunIds',
  'html',
  'load',
]);

/** A long text without its middle, which is marked. An error stands at one end or the other. */
export function shortened(text: string, most = LONGEST_TEXT): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most / 2)}[… ${(text.length - most).toLocaleString('en')} characters left out …]${text.slice(-most / 2)}`;
}

const showsFailure = (item: unknown) => /error|"blocked":true|"loaded":false|"alert"/i.test(JSON.stringify(item));

function prunedList(items: unknown[]): unknown[] {
  const relevant = items.filter((item) => fieldsOf(item).role !== 'user');
  const first = new Set([...relevant.filter(showsFailure), ...relevant].slice(0, MOST_ITEMS));
  const kept = relevant.length > MOST_ITEMS ? relevant.filter((item) => first.has(item)) : relevant;
  return [
    ...kept.map(pruned),
    ...(kept.length < relevant.length ? [`[… ${relevant.length - kept.length} more left out …]`] : []),
  ];
}

function pruned(value: unknown): unknown {
  if (typeof value === 'string') return shortened(value);
  if (Array.isArray(value)) return prunedList(value);
  if (!isFields(value)) return value;
  const isEmpty = (item: unknown) => item === '' || (typeof item === 'object' && !Object.keys(item ?? {}).length);
  const fields = Object.entries(value).filter(([name, item]) => !BOOKKEEPING.has(name) && !isEmpty(item));
  return Object.fromEntries(fields.map(([name, item]) => [name, pruned(item)]));
}

/** The fields of an event that can show a fault. */
export function evidenceFields(event: TraceEvent): unknown {
  if (event.kind === 'view') return pruned({ bubbles: event.bubbles });
  if (event.kind !== 'frame') return pruned(compact({ ...event, kind: undefined, time: undefined }));
  const { error, params, payload = params } = fieldsOf(parseJson(event.text));
  return pruned(compact({ error, ...fieldsOf(payload) }));
}
