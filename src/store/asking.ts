import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Ask } from '../events/ask.ts';
import type { TraceEvent } from '../events/event.ts';
import { fieldsOf, parseJson } from '../general/fields.ts';
import { decodeFrame, errorOf } from '../openclaw/decode.ts';
import { RECEIPTS_METHOD } from '../openclaw/receipts.ts';
import { counted } from '../problems/problem.ts';

const ASKED_UNPROMPTED = ['logs.tail', 'mcp.app.view', 'chat.history', RECEIPTS_METHOD];

/** Why a question that the user asked came to nothing. */
function refusalIn(event: TraceEvent, wanted: string[]): string | undefined {
  if (event.kind === 'refusal') return event.message;
  if (event.kind !== 'frame' || !event.asked || event.type !== 'res' || ASKED_UNPROMPTED.includes(event.name)) return undefined;
  const error = errorOf(fieldsOf(parseJson(event.text)));
  if (error) return `The gateway refused ${event.name}: ${error}`;
  const listed = decodeFrame(event).flatMap((fact) => (fact.kind === 'history' ? [fact.messages] : []))[0];
  const lacksTurn = listed && wanted.length > 0 && !listed.some(({ key }) => wanted.includes(key));
  return lacksTurn
    ? `The gateway’s stored transcript does not hold this turn in its last ${counted(listed.length, 'row')}.`
    : undefined;
}

/** The panel's questions. A failure lasts until the next question, another turn or a new page. */
export function createAsking(send: (ask: Ask) => void, turnId: ReadonlySignal<string | undefined>) {
  const failure = signal<{ ask: Ask; message: string } | undefined>(undefined);
  let last: Ask | undefined;
  let wanted: string[] = [];
  const forget = () => {
    last = failure.value = undefined;
  };
  effect(() => {
    void turnId.value;
    forget();
  });
  return {
    failure,
    /** `messageKeys`: a list of stored messages is no answer unless it holds one of these. */
    ask(question: Ask, messageKeys: string[] = []): void {
      forget();
      wanted = messageKeys;
      last = question;
      send(question);
    },
    notice(event: TraceEvent): void {
      if (event.kind === 'page') forget();
      const message = last && refusalIn(event, wanted);
      if (message && last) failure.value = { ask: last, message };
    },
  };
}
