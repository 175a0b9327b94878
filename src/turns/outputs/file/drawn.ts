import type { Bubble } from '../../../events/event.ts';
import { withoutCopyMark } from '../../../openclaw/messages.ts';
import { PHRASES } from '../../../openclaw/phrases.ts';
import { drawnBubbles } from '../../readers/page/view.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { FileOutput } from './file.ts';
import { nameOf } from './file.ts';

type Card = Bubble['cards'][number];

/** What the turn's bubbles show under a file's whole name. */
export interface Drawn {
  image: boolean;
  card: boolean;
  /** Nothing has its name, not even a picture or a player that is yet to load. */
  isAbsent?: boolean;
  /** An error card that can only be this file's. */
  errorCard?: Card;
  /** One that is, or may be, for something else of its name. */
  otherErrorCard?: Card;
}

export function drawnOf(output: FileOutput, turn: ObservedTurn): Drawn {
  const [{ file, hasNamesake }, { record }, bubbles] = [output, turn, drawnBubbles(turn)];
  const name = file?.name ?? nameOf(output);
  const isNamed = (shown: string) => name !== '' && withoutCopyMark(shown) === name;
  // A capture of version 1 has only a card's whole text, which opens with the name.
  const isOwn = (card: Card) =>
    card.name === undefined ? isNamed(card.text) || card.text.startsWith(`${name} `) : isNamed(card.name);
  const cards = bubbles.flatMap((bubble) => bubble.cards).filter((card) => isOwn(card) && !PHRASES.checkingFile.test(card.text));
  const images = bubbles.flatMap((bubble) => bubble.images).filter((image) => isNamed(image.name));
  // A newer page may mark its error cards in a way that is not known.
  const offers = cards.filter(({ blocked, text }) => !blocked && !PHRASES.cardFailure.test(text.replace(name, '')));
  const errorCard = cards.find(({ blocked }) => blocked);
  // Only a stored block says which of two namesakes is the one that is shown.
  if (errorCard && hasNamesake && !file) return { image: false, card: false, otherErrorCard: errorCard };
  const shown = {
    image: images.some((image) => image.loaded || (!hasNamesake && record.loadedFiles.has(image.name))),
    card: offers.some((card) => record.loadedFiles.has(card.name)),
  };
  // A picture or a player that is off screen has its element, but has not loaded.
  const hasOwnPlace = images.length > 0 || offers.length > 0;
  return hasNamesake || hasOwnPlace ? { ...shown, otherErrorCard: errorCard } : { ...shown, errorCard, isAbsent: !errorCard };
}
