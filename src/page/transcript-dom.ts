import { fieldsOf } from '../general/fields.ts';
import { runOfRow, SELECTORS } from '../openclaw/selectors.ts';
import { all, propertyOf, textOf } from './bubble.ts';

export interface Pane {
  element: HTMLElement;
  sessionKey?: string;
  hidden: boolean;
}

/** Gives the digest of a prompt's words. */
export type PromptKey = (text: string) => string;

/** A prompt and the assistant's bubbles after it, as far as the virtual list has drawn them. */
export interface DrawnExchange {
  promptId?: string;
  runId?: string;
  prompt: string;
  followed: boolean;
  folded?: boolean;
  toolPictures?: number;
  elements: HTMLElement[];
}

/** Every chat pane, the focused one first. */
export function panes(): Pane[] {
  const found = all(document, SELECTORS.pane);
  const isActive = (pane: HTMLElement) => Number(pane.matches(SELECTORS.activePane) || fieldsOf(pane).active === true);
  return (found.length ? found : all(document, SELECTORS.app))
    .sort((a, b) => isActive(b) - isActive(a))
    .map((element) => ({
      element,
      sessionKey: propertyOf(element, 'sessionKey'),
      hidden: element.matches(SELECTORS.hiddenPane),
    }));
}

export function drawnExchanges({ element }: Pane, promptKey: PromptKey): DrawnExchange[] {
  const exchanges: DrawnExchange[] = [];
  let before: { index: number; answeringRun?: string } | undefined;
  for (const group of all(element, SELECTORS.group).filter((each) => !each.closest(SELECTORS.preparedRow))) {
    const row = group.closest<HTMLElement>(SELECTORS.row)?.dataset;
    const [index, runId] = [Number(row?.index ?? 0), runOfRow(row?.virtualRowKey)];
    // The list keeps some rows that are far from the others, such as the focused one.
    const last = before && index - before.index <= 1 ? exchanges.at(-1) : undefined;
    const bubbles = all(group, SELECTORS.bubble);
    const isPrompt = group.matches(SELECTORS.promptGroup);
    const isOtherRun = runId !== undefined && before?.answeringRun !== undefined && runId !== before.answeringRun;
    if (isPrompt) {
      const bubble = bubbles.at(-1);
      if (last) last.followed = true;
      const sentAs = bubbles.length === 1 ? runId : undefined;
      exchanges.push({
        promptId: bubble?.dataset.entryId,
        runId: sentAs,
        prompt: promptKey(bubble ? textOf(bubble) : ''),
        followed: false,
        elements: [],
      });
    } else {
      const exchange: DrawnExchange = last && !isOtherRun ? last : { runId, prompt: '', followed: false, elements: [] };
      if (exchange !== last) exchanges.push(exchange);
      exchange.elements.push(...bubbles);
      const pictures = all<HTMLImageElement>(group, SELECTORS.image).filter(
        (image) => image.naturalWidth && !image.closest(SELECTORS.bubble),
      );
      if (pictures.length) exchange.toolPictures = (exchange.toolPictures ?? 0) + pictures.length;
      // An answer that is drawn as something other than bubbles has not vanished.
      if (group.querySelector(SELECTORS.fold) || !group.querySelector(SELECTORS.anyBubble)) exchange.folded = true;
    }
    before = { index, answeringRun: isPrompt ? undefined : (runId ?? before?.answeringRun) };
  }
  return exchanges;
}

/** Every prompt is drawn as a bubble, so prompts without any show that bubbles are no longer marked as they were. */
export const lacksBubbles = (): boolean =>
  !document.querySelector(SELECTORS.anyBubble) &&
  all(document, SELECTORS.group).some((group) => group.matches(SELECTORS.promptGroup));

/** The chat is on screen, if its composer is. */
export const showsChat = (): boolean => document.querySelector(SELECTORS.textBox) !== null;
