import { promptKey } from '../events/ask.ts';
import type { Bubble } from '../events/event.ts';
import { compact } from '../general/fields.ts';

/** All that the extension knows of the Control UI's markup. */
const GROUP = '.chat-group';
const BUBBLE = '.chat-bubble:not(.chat-bubble--tool-shell)';
const PREVIEW = '.chat-tool-card__preview[data-kind="canvas"]';
const CARD = '.chat-assistant-attachment-card';
const COMPOSER = 'openclaw-app textarea';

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
  all(bubble, '.chat-text')
    .map((text) => text.textContent?.trim())
    .join('\n');

export function drawnExchanges(): DrawnExchange[] {
  const exchanges: DrawnExchange[] = [];
  for (const group of all(document, GROUP)) {
    const last = exchanges.at(-1);
    if (group.classList.contains('user')) {
      const bubble = all(group, BUBBLE).at(-1);
      if (last) last.followed = true;
      exchanges.push({
        promptId: bubble?.dataset.entryId,
        prompt: promptKey(bubble ? textOf(bubble) : ''),
        followed: false,
        elements: [],
      });
    } else if (last) last.elements.push(...all(group, BUBBLE));
    else exchanges.push({ prompt: '', followed: false, elements: all(group, BUBBLE) });
  }
  return exchanges;
}

export function readBubble(bubble: HTMLElement): Bubble {
  const text = textOf(bubble);
  return compact<Bubble>({
    entryId: bubble.dataset.entryId,
    text: text.slice(0, LONGEST_TEXT),
    shortened: text.length > LONGEST_TEXT || undefined,
    frames: all(bubble, PREVIEW).map((preview) => {
      const frame = preview.querySelector('iframe');
      const alert = words(preview.querySelector('[role="alert"]'));
      return compact({
        title: frame?.title ?? '',
        src: frame?.getAttribute('src')?.split('?')[0],
        sandbox: frame?.getAttribute('sandbox') ?? undefined,
        alert: alert || undefined,
      });
    }),
    images: all<HTMLImageElement>(bubble, 'img.chat-message-image').map((image) => ({
      name: image.alt,
      loaded: image.naturalWidth > 0,
    })),
    cards: all(bubble, CARD).map((card) => ({ text: words(card), blocked: card.matches(`${CARD}--blocked`) })),
  });
}

/** The chat is on screen, if its composer is. */
export const showsChat = (): boolean => document.querySelector(COMPOSER) !== null;

/** Scrolls to a turn's bubbles and outlines them for a moment, with no lasting change to the page. */
export function reveal(entryIds: string[], prompt: string): boolean {
  const exchanges = drawnExchanges().filter(({ elements }) => elements.length);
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
