import type { Bubble } from '../../../events/event.ts';
import { isWarningOrError, quote } from '../../../problems/problem.ts';
import { latest } from '../../assemble/record.ts';
import { drawnBubbles, unseen } from '../../readers/page/view.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Trace } from '../../receipts/output.ts';
import { failedAt, seenAt, unknownAt } from '../../receipts/trail.ts';
import { compare } from './compare.ts';
import { comparisonsOf } from './copies.ts';
import type { TextOutput } from './kind.ts';
import { wordingOf } from './wording.ts';

/** Of a text that is longer than is kept, this many letters are compared. */
const OPENING = 2000;

const lettersOf = (texts: string[], { release }: ObservedTurn) => wordingOf(texts, release.version).words.replaceAll(' ', '');

/** From 2026.8.1 a bubble has its Markdown, so it has to hold the text's words, and nothing that the page was not given. */
export function drawsMarkdown(texts: string[], bubbles: Bubble[], turn: ObservedTurn): boolean {
  if (texts.length === bubbles.length && texts.every((text, at) => text === bubbles[at]?.text)) return true;
  const wordsIn = (parts: string[]) => wordingOf(parts, turn.release.version).words;
  if (compare(wordsIn(texts), wordsIn(bubbles.map(({ text }) => text))).kind === 'same') return true;
  const { rows, final } = turn.record;
  const copies = [...[...rows.values()].flatMap((row) => [latest(row), row.full]), final];
  const isCut = bubbles.some(({ shortened }) => shortened) || copies.some((copy) => copy?.cut);
  const compared = (letters: string) => (isCut ? letters.slice(0, OPENING) : letters);
  const given = lettersOf([...texts, ...copies.flatMap((copy) => copy?.texts ?? [])], turn);
  const drawn = bubbles.map(({ text }) => lettersOf([text], turn));
  return drawn.join('').includes(compared(lettersOf(texts, turn))) && drawn.every((letters) => given.includes(compared(letters)));
}

/** The text's receipt in the page. `draws` says whether some bubbles show it. */
export const textOnPage =
  (draws: typeof drawsMarkdown) =>
  ({ texts, call }: TextOutput, turn: ObservedTurn): Trace => {
    const { all, faults } = comparisonsOf(turn);
    const loss = faults.find(
      ({ change = '', finding }) => /cut|lost/.test(change) && finding && isWarningOrError(finding),
    )?.finding;
    if (loss && !call) return { stages: [failedAt('shown', loss)] };
    if (!call && all.some(({ isAltered }) => isAltered))
      return { stages: [unknownAt('gateway', 'unknown/text-changed', 'The text changed between two copies of this reply.')] };
    const bubbles = drawnBubbles(turn);
    if (bubbles.length && draws(texts, bubbles, turn))
      return { stages: [seenAt('shown', 'The page draws these words.', turn.record.view?.key)] };
    const stage = unseen(turn);
    const drawn = bubbles
      .map(({ text }) => text)
      .join(' ')
      .trim();
    if (stage.status !== 'unknown' || !drawn || turn.record.view?.folded) return { stages: [stage] };
    const note = `The page shows ${quote(drawn)}, and the reply is ${quote(texts.join(' '))}.`;
    return { stages: [unknownAt('shown', 'unknown/text-changed', note)] };
  };
