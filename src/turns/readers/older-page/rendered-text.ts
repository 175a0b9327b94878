import MarkdownIt from 'markdown-it';
import type { Bubble } from '../../../events/event.ts';
import { normalize } from '../../../normalizer/normalize.ts';
import { wordsOf } from '../../outputs/text/compare.ts';
import { wordingOf } from '../../outputs/text/wording.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';

const markdown = new MarkdownIt();

/** An older bubble has only rendered text, without the addresses of links and with the labels of its own buttons. */
export function drawsRendered(texts: string[], bubbles: Bubble[], { release, record }: ObservedTurn): boolean {
  const visible = texts.map((text) => normalize(text, record.options).text).join('\n\n');
  const rendered = markdown.render(visible).replace(/<[^>]*>|&\w+;/g, ' ');
  const words = wordingOf([rendered], release.version).words.split(' ');
  const drawn = wordsOf(bubbles.map(({ text }) => text).join(' ')).replaceAll(' ', '');
  let at = 0;
  return words.slice(0, bubbles.some(({ shortened }) => shortened) ? 300 : undefined).every((word) => {
    const found = drawn.indexOf(word, at);
    at = found + word.length;
    return found >= 0;
  });
}
