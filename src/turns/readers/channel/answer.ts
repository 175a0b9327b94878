import { normalize } from '../../../normalizer/normalize.ts';
import { tagsOf } from '../../outputs/tag/find.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';

export const hasSpeech = (turn: ObservedTurn): boolean => tagsOf(turn).some(({ directive }) => directive.name === 'tts');

/** The reply's own words, without what was said before tool calls. Only the live reply still has its speech tags. */
export function answerOf(turn: ObservedTurn): string {
  const { raw, record } = turn;
  const live = hasSpeech(turn) && !raw.answerStart ? record.final?.text : undefined;
  return (live || raw.answerStart ? normalize(live || raw.text.slice(raw.answerStart), record.options) : raw.reading).text;
}
