import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Ask } from '../events/ask.ts';
import type { TraceEvent } from '../events/event.ts';
import { fieldsOf, parseJson } from '../general/fields.ts';
import { errorOf } from '../openclaw/decode.ts';

/** Why one of the panel's own questions came to nothing. */
function refusalIn(event: TraceEvent): string | undefined {
  if (event.kind === 'refusal') return event.message;
  if (event.kind !== 'frame' || !event.asked || event.type !== 'res') return undefined;
  const error = errorOf(fieldsOf(parseJson(event.text)));
  return error && `The gateway refused ${event.name}: ${error}`;
}

/** The panel's questions. A failure lasts until the next question, another turn or a new page. */
export function createAsking(send: (ask: Ask) => void, turnId: ReadonlySignal<string | undefined>) {
  const failure = signal<{ ask: Ask; message: string } | undefined>(undefined);
  let last: Ask | undefined;
  const forget = () => {
    last = failure.value = undefined;
  };
  effect(() => {
    void turnId.value;
    forget();
  });
  return {
    failure,
    ask(question: Ask): void {
      forget();
      last = question;
      send(question);
    },
    notice(event: TraceEvent): void {
      if (event.kind === 'page') forget();
      const message = refusalIn(event);
      if (message && last) failure.value = { ask: last, message };
    },
  };
}
