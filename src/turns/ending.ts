import { tagsOf } from './outputs/tag/find.ts';
import { observed } from './receipts/finding.ts';
import type { ObservedTurn } from './receipts/observed-turn.ts';
import type { Remarks } from './receipts/output.ts';

const WITHOUT_PROMPT =
  'No message of yours is known for this run. If the gateway began it, as after a widget’s error, a new message can stop it.';

const ONLY_TAGS = 'The reply was only a tag, which counts as none. Have the model write some words beside it.';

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
