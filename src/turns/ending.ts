import { tagsOf } from './outputs/tag/find.ts';
import { observed } from './receipts/finding.ts';
import type { ObservedTurn } from './receipts/observed-turn.ts';
import type { Remarks } from './receipts/output.ts';

const WITHOUT_PROMPT =
  'This run has no prompt. The gateway starts such runs itself, as after a widget’s error, and a new message stops them.';

const ONLY_TAGS =
  'The reply was only a tag, which the gateway treats as an empty reply. Have the model write some words beside it.';

/** How the run ended, if that was not with a reply. */
export function ending(turn: ObservedTurn): Remarks {
  const { record, raw } = turn;
  const { state, prompt } = record;
  const end = record.run.ending;
  const events = [end?.event];
  if (state === 'aborted') {
    const what = 'The run was stopped before it finished.';
    const advice = prompt === undefined ? WITHOUT_PROMPT : undefined;
    return { findings: [observed('turn/aborted', { what, effect: 'The text so far is kept.', events, advice })] };
  }
  if (state !== 'failed') return {};
  const words = [end?.providerError, end?.error].filter(Boolean).map((text) => `“${text}”`);
  const what = words.length ? `The gateway says ${words.join(' and ')}.` : 'The gateway gave no reason.';
  const advice = tagsOf(turn).length && !raw.reading.text && !end?.providerError ? ONLY_TAGS : undefined;
  return { findings: [observed('turn/failed', { what, events, advice })] };
}
