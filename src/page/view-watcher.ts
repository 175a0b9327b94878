import type { TraceEvent, ViewEvent } from '../events/event.ts';
import { ENTRY_ID, MESSAGE_TEXT, SELECTORS } from '../openclaw/selectors.ts';
import { quietly } from './channel.ts';
import { drawnExchanges, readBubble, showsChat } from './transcript-dom.ts';

const PAUSE = 300;
/** Looks in a row at a chat that has replies but no bubble that can be read. */
const DOUBTS = 10;

/** Reports what the transcript shows whenever it changes. Returns a function to call when a reply has arrived. */
export function watchView(report: (event: TraceEvent) => void, promptKey: (text: string) => string): () => void {
  let reported = new Map<string, string>();
  let scheduled = false;
  let doubts = 0;
  let known = true;

  function look(): void {
    const exchanges = drawnExchanges(promptKey);
    const time = Date.now();
    if (exchanges.length) doubts = 0;
    else if (doubts && doubts++ < DOUBTS) schedule();
    if (exchanges.length ? !known : known && doubts > DOUBTS && showsChat()) {
      known = !known;
      report({ kind: 'markup', time, known });
    }

    const current = new Map<string, string>();
    const later = new Map<string, number>();
    for (const { elements, ...exchange } of exchanges.reverse()) {
      const repeats = later.get(exchange.prompt) ?? 0;
      later.set(exchange.prompt, repeats + 1);
      const view: ViewEvent = { kind: 'view', time: 0, ...exchange, repeats, bubbles: elements.map(readBubble) };
      const key = exchange.promptId ?? `${repeats} ${exchange.prompt}`;
      // A bubble that is still growing is reported when it settles.
      const streaming = elements.length === 1 && elements[0]?.matches(SELECTORS.streaming);
      current.set(key, streaming ? '' : JSON.stringify({ ...view, repeats: 0 }));
      if (!streaming && current.get(key) !== reported.get(key)) report({ ...view, time });
    }
    reported = current;
  }

  function schedule(): void {
    if (scheduled) return;
    scheduled = true;
    setTimeout(() => {
      scheduled = false;
      quietly(look);
    }, PAUSE);
  }

  new MutationObserver(schedule).observe(document, {
    childList: true,
    subtree: true,
    characterData: true,
    attributeFilter: ['src', ENTRY_ID, MESSAGE_TEXT],
  });
  document.addEventListener('load', schedule, true);
  schedule();
  return () => {
    doubts ||= 1;
    schedule();
  };
}
