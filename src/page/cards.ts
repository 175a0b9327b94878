import type { EventOf } from '../events/event.ts';
import { digestOf } from '../general/digest.ts';
import { compact } from '../general/fields.ts';
import { routeOf } from '../openclaw/routes.ts';
import { SELECTORS } from '../openclaw/selectors.ts';
import { all, propertyOf, words } from './bubble.ts';
import type { Pane } from './transcript-dom.ts';

type Card = Omit<EventOf<'card'>, 'kind' | 'time' | 'sessionKey'>;

/** It holds no name, so an export needs to change nothing in it. */
export const pinnedKey = (widget: HTMLElement): string =>
  `pinned-${digestOf(`${propertyOf(widget.closest(SELECTORS.pane), 'sessionKey')} ${widget.dataset.widgetName}`)}`;

const TROUBLES = [
  ['unknown-kind', SELECTORS.pinnedUnknownKind],
  ['awaits-grant', SELECTORS.pinnedAwaitsGrant],
  ['error', SELECTORS.pinnedAlert],
  ['loading', SELECTORS.pinnedLoading],
] as const;

/** A card is empty until the code of its kind has loaded. */
function hasContent(widget: HTMLElement): boolean {
  const body = widget.querySelector(SELECTORS.pinnedBody) ?? widget;
  return words(body) !== '' || all(body, '*').some((each) => each.shadowRoot || each.matches('iframe, canvas, svg, img, video'));
}

function readPinned(widget: HTMLElement): Card {
  const [state = hasContent(widget) ? 'drawn' : 'loading', selector] =
    TROUBLES.find(([, each]) => widget.querySelector(each)) ?? [];
  const frame = widget.querySelector('iframe');
  return compact({
    place: 'dashboard',
    name: widget.dataset.widgetName ?? '',
    state,
    alert: (selector && words(widget.querySelector(selector))) || undefined,
    embed: frame?.src && routeOf(frame.src).name === 'sandbox' ? pinnedKey(widget) : undefined,
  });
}

/** What a pane shows outside its transcript. */
export function cardsIn({ element }: Pane): Card[] {
  const visible = (selector: string) => all(element, selector).filter((each) => each.checkVisibility());
  const single = (place: Card['place'], selector: string): Card[] =>
    visible(selector).length ? [{ place, name: '', state: 'drawn' }] : [];
  return [
    ...visible(SELECTORS.pinned).map(readPinned),
    ...single('progress', SELECTORS.progressCard),
    ...single('question', SELECTORS.question),
  ];
}
