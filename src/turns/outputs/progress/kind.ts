import { fieldsOf, listOf } from '../../../general/fields.ts';
import { cardResource } from '../../assemble/evidence.ts';
import { unseen } from '../../readers/page/view.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { seenAt, step } from '../../receipts/trail.ts';

function onPage(_: Output, turn: ObservedTurn): Trace {
  const { sessionKey, state } = turn.record;
  const card = turn.evidence(cardResource(sessionKey, 'progress')).at(-1);
  if (card) return { stages: [seenAt('shown', 'The page drew it above the composer.', card.key)] };
  const stage = state === 'running' ? step('shown', 'waiting', 'The page has not drawn it yet.') : unseen(turn);
  return {
    stages: [
      stage.status === 'unknown' && !stage.reason
        ? { ...stage, note: 'The page was not seen to draw the progress card.' }
        : stage,
    ],
  };
}

export const progressKind: OutputKind = {
  name: 'progress',
  noun: 'progress card',
  find(parts, { reader }) {
    const claims = parts.filter(({ type, name }) => type === 'call' && name === 'progress_card');
    // Each call replaces the card, and an empty one removes it. Only the Control UI has the card.
    const call = claims.findLast((part) => part.call?.failed === false)?.call;
    const { markdown, plan } = fieldsOf(call?.args);
    const isShown = reader !== 'channel' && (markdown || listOf(plan).length);
    return {
      claims,
      outputs: isShown ? [{ name: 'progress card', where: 'In a call of progress_card.', predictions: [], call }] : [],
    };
  },
  trace: { page: onPage },
};
