import type { TraceEvent, ViewEvent } from '../events/event.ts';
import { compact } from '../general/fields.ts';
import { ENTRY_ID, MESSAGE_TEXT, SELECTORS } from '../openclaw/selectors.ts';
import { readBubble, unreadablePartOf } from './bubble.ts';
import { cardsIn } from './cards.ts';
import { quietly } from './channel.ts';
import type { ObservationReader } from './observation-reader.ts';
import { drawnExchanges, lacksBubbles, type Pane, panes, showsChat } from './transcript-dom.ts';

/** The least time between two looks, and between a change and the look at it. */
const PAUSE = 250;
const SHORTEST_DELAY = 30;
/** Looks in a row at a chat that has replies but no bubble that can be read. */
const DOUBTS = 12;
const CHANGES = {
  childList: true,
  subtree: true,
  characterData: true,
  attributeFilter: ['src', 'aria-hidden', 'aria-busy', ENTRY_ID, MESSAGE_TEXT],
};

/** Reports what each pane shows whenever it changes. */
export class ViewWatcher {
  readonly #report: (event: TraceEvent) => void;
  readonly #reader: ObservationReader;
  readonly #onChange = () => this.#schedule();
  readonly #observer = new MutationObserver(this.#onChange);
  #reported = new Map<string, string>();
  #screen = '';
  #scheduled = false;
  #lookedAt = 0;
  #repeatsNewest = false;
  #doubts = 0;
  #known = true;

  constructor(report: (event: TraceEvent) => void, reader: ObservationReader) {
    this.#report = report;
    this.#reader = reader;

    this.#observer.observe(document, CHANGES);
    // The last two move the focus between split panes.
    for (const name of ['load', 'loadedmetadata', 'focusin', 'pointerup']) document.addEventListener(name, this.#onChange, true);
    this.#schedule();
  }

  /** The page has been given a reply. What it shows from now on is news even if it is the same. */
  expectBubble(): void {
    this.#doubts ||= 1;
    this.#repeatsNewest = true;
    this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setTimeout(
      () => {
        this.#scheduled = false;
        this.#lookedAt = Date.now();
        quietly(() => this.#look());
      },
      Math.max(SHORTEST_DELAY, this.#lookedAt + PAUSE - Date.now()),
    );
  }

  #look(): void {
    // Apps and diagrams are in shadow roots, which an observer of the document does not see into.
    for (const { shadowRoot } of document.querySelectorAll(`${SELECTORS.mcpApp}, ${SELECTORS.diagram}`)) {
      if (shadowRoot) this.#observer.observe(shadowRoot, CHANGES);
      shadowRoot?.addEventListener('load', this.#onChange, true);
    }
    const all = panes();
    const sessionKeys = all.flatMap(({ sessionKey, hidden }) => (hidden ? [] : (sessionKey ?? [])));
    if (sessionKeys.length && sessionKeys.join() !== this.#screen)
      this.#report({ kind: 'screen', time: Date.now(), sessionKeys });
    this.#screen = sessionKeys.join();

    // The page draws the chat from its own cache before it connects.
    if (!this.#reader.hasSignedIn) return;
    const current = new Map<string, string>();
    const isMarkedAsKnown = !lacksBubbles();
    for (const pane of isMarkedAsKnown ? all : []) this.#lookAt(pane, current);
    this.#reported = current;
    this.#repeatsNewest = false;
    if (!isMarkedAsKnown) this.#reportMarkup(false);
    else this.#judgeMarkup(current.size > 0 || document.querySelector(SELECTORS.loaded) !== null);
  }

  #lookAt(pane: Pane, current: Map<string, string>): void {
    const { sessionKey, hidden } = pane;
    for (const card of sessionKey && !hidden ? cardsIn(pane) : []) {
      const key = `${sessionKey} ${card.place} ${card.name}`;
      current.set(key, JSON.stringify(card));
      if (this.#repeatsNewest || current.get(key) !== this.#reported.get(key))
        this.#report({ kind: 'card', time: Date.now(), sessionKey: sessionKey ?? '', ...card });
    }
    const later = new Map<string, number>();
    for (const [position, { elements, ...exchange }] of drawnExchanges(pane, this.#reader.promptKey).reverse().entries()) {
      const repeats = later.get(exchange.prompt) ?? 0;
      later.set(exchange.prompt, repeats + 1);
      const key = `${sessionKey} ${exchange.promptId ?? exchange.runId ?? `${repeats} ${exchange.prompt}`}`;
      // One session can be in two panes, and the first is the one in focus.
      if (current.has(key)) continue;
      // A bubble that is still growing is reported when it settles.
      if (elements.length === 1 && elements[0]?.matches(SELECTORS.streaming)) {
        current.set(key, '');
        continue;
      }
      const view = compact<ViewEvent>({
        kind: 'view',
        time: 0,
        sessionKey,
        hidden: hidden || undefined,
        ...exchange,
        repeats,
        unreadable: elements.map(unreadablePartOf).find(Boolean),
        bubbles: elements.map(readBubble),
      });
      current.set(key, JSON.stringify({ ...view, repeats: 0 }));
      const isNews = current.get(key) !== this.#reported.get(key) || (this.#repeatsNewest && position === 0 && !hidden);
      if (isNews) this.#report({ ...view, time: Date.now() });
    }
  }

  #judgeMarkup(isReadable: boolean): void {
    if (isReadable) this.#doubts = 0;
    else if (this.#doubts && this.#doubts++ < DOUBTS) this.#schedule();
    if (isReadable || (this.#doubts > DOUBTS && showsChat())) this.#reportMarkup(isReadable);
  }

  #reportMarkup(known: boolean): void {
    if (known !== this.#known) this.#report({ kind: 'markup', time: Date.now(), known });
    this.#known = known;
  }
}
