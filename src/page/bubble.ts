import type { Bubble } from '../events/event.ts';
import { compact, fieldsOf, stringOf } from '../general/fields.ts';
import { YOUTUBE_CARD } from '../openclaw/embed-target.ts';
import { measure } from '../openclaw/receipts.ts';
import { SELECTORS } from '../openclaw/selectors.ts';

const LONGEST_TEXT = 16_000;

export const all = <T extends HTMLElement>(parent: ParentNode, selector: string): T[] => [
  ...parent.querySelectorAll<T>(selector),
];
export const propertyOf = (element: Element | null, name: string): string | undefined =>
  stringOf(fieldsOf(element)[name]) || undefined;

export const words = (element: Element | null | undefined) =>
  (element?.textContent ?? '').replace(/\s+/g, ' ').trim().slice(0, 300);

export const textOf = (bubble: HTMLElement): string =>
  bubble.dataset.messageText ??
  all(bubble, SELECTORS.text)
    .map((text) => text.textContent?.trim())
    .join('\n');

export function partsOfEmbed(embed: HTMLElement): { id?: string; iframe: HTMLIFrameElement | null; alert: string } {
  const host = embed.querySelector(SELECTORS.embedHost);
  const content = host?.shadowRoot ?? embed;
  const id = propertyOf(host, 'docId') ?? propertyOf(host, 'viewId');
  return { id, iframe: content.querySelector('iframe'), alert: words(content.querySelector(SELECTORS.embedAlert)) };
}

function readEmbed(embed: HTMLElement): Bubble['frames'][number] {
  const { id, iframe, alert } = partsOfEmbed(embed);
  const [src, sandbox] = ['src', 'sandbox'].map((name) => iframe?.getAttribute(name) ?? undefined);
  return compact({ id, title: iframe?.title ?? '', src: src?.split('?')[0], sandbox, alert: alert || undefined });
}

/** A player is drawn before the browser has tried its file, which can take seconds. */
const awaitsFile = ({ preload, readyState }: HTMLMediaElement) => preload !== 'none' && readyState === 0;

function readCard(card: HTMLElement): Bubble['cards'][number] {
  // A voice note shows no name, but its player has one.
  const name = words(card.querySelector(SELECTORS.cardName)) || propertyOf(card.parentElement, 'label');
  const loading = all<HTMLMediaElement>(card, 'audio, video').some(awaitsFile) || undefined;
  return compact({ name, text: words(card), blocked: card.matches(SELECTORS.blockedCard), loading });
}

function readDiagram(diagram: HTMLElement): NonNullable<Bubble['diagrams']>[number] {
  const picture = diagram.shadowRoot?.querySelector<HTMLImageElement>(SELECTORS.diagramPicture);
  // The reader can switch a drawn diagram to its source.
  const isDrawn = picture ? picture.naturalWidth > 0 : propertyOf(diagram, 'imageUrl') !== undefined;
  const source = propertyOf(diagram, 'source') ?? diagram.querySelector('code')?.textContent ?? '';
  return { state: isDrawn ? 'drawn' : (propertyOf(diagram, 'renderStatus') ?? 'rendering'), letters: measure(source).letters };
}

/** Each of these is marked in two ways, so one mark without the other shows that the markup has changed. */
export function unreadablePartOf(bubble: HTMLElement): string | undefined {
  const { entryId, messageText } = bubble.dataset;
  if (entryId && messageText === undefined && textOf(bubble)) return 'text';
  const isKnown = (card: HTMLElement) => card.matches(SELECTORS.card) && card.matches(SELECTORS.blockedCard);
  return all(bubble, SELECTORS.failedCard).every(isKnown) ? undefined : 'cards';
}

export function readBubble(bubble: HTMLElement): Bubble {
  const text = textOf(bubble);
  return compact<Bubble>({
    entryId: bubble.dataset.entryId,
    text: text.slice(0, LONGEST_TEXT),
    shortened: text.length > LONGEST_TEXT || undefined,
    frames: [
      ...all(bubble, SELECTORS.embed).map(readEmbed),
      ...all(bubble, SELECTORS.youTubeCard).map(() => ({ id: YOUTUBE_CARD, title: '' })),
    ],
    images: all<HTMLImageElement>(bubble, SELECTORS.image).map((image) => ({ name: image.alt, loaded: image.naturalWidth > 0 })),
    cards: all(bubble, SELECTORS.card).map(readCard),
    diagrams: /mermaid/i.test(text) ? all(bubble, SELECTORS.diagram).map(readDiagram) : undefined,
  });
}
