import type { Bubble } from '../events/event.ts';
import { compact } from '../general/fields.ts';
import { SELECTORS } from '../openclaw/selectors.ts';

const LONGEST_TEXT = 16_000;

/** A user message and the assistant's bubbles after it, as far as the virtual list has drawn them. */
export interface DrawnExchange {
  promptId?: string;
  prompt: string;
  followed: boolean;
  elements: HTMLElement[];
}

const all = <T extends HTMLElement>(parent: ParentNode, selector: string) => [...parent.querySelectorAll<T>(selector)];
const words = (element: Element | null) => (element?.textContent ?? '').replace(/\s+/g, ' ').trim().slice(0, 300);
const textOf = (bubble: HTMLElement) =>
  bubble.dataset.messageText ??
  all(bubble, SELECTORS.text)
    .map((text) => text.textContent?.trim())
    .join('\n');

export function drawnExchanges(promptKey: (text: string) => string): DrawnExchange[] {
  const exchanges: DrawnExchange[] = [];
  for (const group of all(document, SELECTORS.group)) {
    const last = exchanges.at(-1);
    if (group.matches(SELECTORS.promptGroup)) {
      const bubble = all(group, SELECTORS.bubble).at(-1);
      if (last) last.followed = true;
      exchanges.push({
        promptId: bubble?.dataset.entryId,
        prompt: promptKey(bubble ? textOf(bubble) : ''),
        followed: false,
        elements: [],
      });
    } else if (last) last.elements.push(...all(group, SELECTORS.bubble));
    else exchanges.push({ prompt: '', followed: false, elements: all(group, SELECTORS.bubble) });
  }
  return exchanges;
}

export function readBubble(bubble: HTMLElement): Bubble {
  const text = textOf(bubble);
  return compact<Bubble>({
    entryId: bubble.dataset.entryId,
    text: text.slice(0, LONGEST_TEXT),
    shortened: text.length > LONGEST_TEXT || undefined,
    frames: all(bubble, SELECTORS.embed).map((preview) => {
      const frame = preview.querySelector('iframe');
      const alert = words(preview.querySelector(SELECTORS.embedAlert));
      return compact({
        title: frame?.title ?? '',
        src: frame?.getAttribute('src')?.split('?')[0],
        sandbox: frame?.getAttribute('sandbox') ?? undefined,
        alert: alert || undefined,
      });
    }),
    images: all<HTMLImageElement>(bubble, SELECTORS.image).map((image) => ({
      name: image.alt,
      loaded: image.naturalWidth > 0,
    })),
    cards: all(bubble, SELECTORS.card).map((card) => ({ text: words(card), blocked: card.matches(SELECTORS.blockedCard) })),
  });
}

/** The chat is on screen, if its composer is. */
export const showsChat = (): boolean => document.querySelector(SELECTORS.textBox) !== null;

/** Scrolls to a turn's bubbles and outlines them for a moment, with no lasting change to the page. */
export function reveal(entryIds: string[], prompt: string, promptKey: (text: string) => string): boolean {
  const exchanges = drawnExchanges(promptKey).filter(({ elements }) => elements.length);
  const ids = ({ elements, promptId }: DrawnExchange) =>
    [promptId, ...elements.map(({ dataset }) => dataset.entryId)].filter((id) => id !== undefined);
  const found = exchanges.findLast((exchange) =>
    ids(exchange).length ? ids(exchange).some((id) => entryIds.includes(id)) : exchange.prompt === prompt,
  );
  found?.elements[0]?.scrollIntoView({ block: 'center' });
  for (const element of found?.elements ?? []) {
    const outline = { outline: '3px solid #1a73e8', outlineOffset: '3px' };
    element.animate([outline, outline], { duration: 2500, id: 'rich-output-reveal' });
  }
  return found !== undefined;
}
