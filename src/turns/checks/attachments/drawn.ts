import type { Bubble } from '../../../events/event.ts';
import { withoutCopyMark } from '../../../openclaw/messages.ts';
import type { ObservedTurn } from '../check.ts';
import { nameOf, type Pair } from './pairing.ts';

type Card = Bubble['cards'][number];

/** What the turn's bubbles show under a file's whole name. */
export interface Drawn {
  image: boolean;
  card: boolean;
  errorCard?: Card;
}

export function drawnOf({ attachment, file }: Pair, { bubbles = [] }: ObservedTurn): Drawn {
  const name = file?.name ?? nameOf(attachment);
  const isNamed = (shown: string) => name !== '' && withoutCopyMark(shown) === name;
  // A capture of version 1 has only a card's whole text, which opens with the name.
  const isOwn = (card: Card) =>
    card.name === undefined ? isNamed(card.text) || card.text.startsWith(`${name} `) : isNamed(card.name);
  const cards = bubbles.flatMap((bubble) => bubble.cards).filter(isOwn);
  return {
    image: bubbles.some(({ images }) => images.some((image) => image.loaded && isNamed(image.name))),
    card: cards.some(({ blocked }) => !blocked),
    errorCard: cards.find(({ blocked }) => blocked),
  };
}
