import type { Ask } from '../events/ask.ts';
import { fieldsOf } from '../general/fields.ts';
import { GO_TO_MESSAGE, SELECTORS, SHOW_DASHBOARD } from '../openclaw/selectors.ts';
import { all, partsOfEmbed } from './bubble.ts';
import { type DrawnExchange, drawnExchanges, type Pane, type PromptKey, panes } from './transcript-dom.ts';
import { embedOf } from './widget/embed-of.ts';

type Wanted = Ask & { ask: 'reveal' };

const STEP = 100;
const MOST_STEPS = 100;

const pause = () => new Promise((resolve) => setTimeout(resolve, STEP));

function find(pane: Pane, { entryIds, prompt }: Wanted, promptKey: PromptKey): HTMLElement[] | undefined {
  const ids = ({ elements, promptId }: DrawnExchange) =>
    [promptId, ...elements.map(({ dataset }) => dataset.entryId)].filter((id) => id !== undefined);
  const isIt = (exchange: DrawnExchange) =>
    ids(exchange).length ? ids(exchange).some((id) => entryIds.includes(id)) : exchange.prompt === prompt;
  return drawnExchanges(pane, promptKey).findLast((exchange) => exchange.elements.length > 0 && isIt(exchange))?.elements;
}

/** The list draws only the rows near the screen. The page can go to a message by its id, and otherwise it is scrolled. */
async function bringNear(pane: Pane, { entryIds }: Wanted, isDrawn: () => unknown): Promise<void> {
  const goTo = fieldsOf(pane.element)[GO_TO_MESSAGE];
  const canGo = typeof goTo === 'function' && entryIds.length > 0;
  const thread = pane.element.querySelector(SELECTORS.thread);
  if (canGo) await goTo.call(pane.element, entryIds.at(-1));
  else thread?.scrollTo({ top: thread.scrollHeight, behavior: 'instant' });
  for (let steps = 0; steps < (canGo ? MOST_STEPS / 5 : MOST_STEPS) && !isDrawn(); steps++) {
    if (!canGo) thread?.scrollBy({ top: -thread.clientHeight, behavior: 'instant' });
    await pause();
  }
}

async function openDashboard({ element }: Pane, name: string): Promise<void> {
  const widget = () => all(element, SELECTORS.pinned).find((each) => each.dataset.widgetName === name && each.checkVisibility());
  const show = fieldsOf(element)[SHOW_DASHBOARD];
  if (!widget() && typeof show === 'function') show.call(element, false);
  for (let steps = 0; steps < MOST_STEPS / 5 && !widget(); steps++) await pause();
  widget()?.scrollIntoView({ block: 'nearest' });
}

/** Scrolls to a turn's bubbles and outlines them for a moment. Resolves to why not, if it cannot. */
export async function reveal(wanted: Wanted, promptKey: PromptKey): Promise<string | undefined> {
  const pane = panes().find(
    ({ sessionKey = wanted.sessionKeys[0] ?? '', hidden }) => !hidden && wanted.sessionKeys.includes(sessionKey),
  );
  if (!pane) return 'Its session is not on screen. Open it in the page first.';
  if (wanted.pinned !== undefined) await openDashboard(pane, wanted.pinned);
  const drawn = () => find(pane, wanted, promptKey);
  if (!drawn()) await bringNear(pane, wanted, drawn);
  const elements = drawn();
  if (!elements) return 'The page has no bubble for this reply.';
  const embeds = elements.flatMap((element) => all(element, SELECTORS.embed));
  const embed =
    wanted.embed && embeds.find((element) => embedOf(partsOfEmbed(element).iframe?.contentWindow)?.key === wanted.embed);
  (embed || elements[0])?.scrollIntoView({ block: 'center' });
  const outline = { outline: '3px solid #1a73e8', outlineOffset: '3px' };
  for (const element of elements) element.animate([outline, outline], { duration: 2500, id: 'rich-output-reveal' });
  return undefined;
}
