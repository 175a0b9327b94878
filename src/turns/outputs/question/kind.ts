import { fieldsOf } from '../../../general/fields.ts';
import { cardResource } from '../../assemble/evidence.ts';
import type { Part } from '../../parts.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { seenAt, step } from '../../receipts/trail.ts';

/** An answer shows that the reader got the question, on any channel. */
function trace({ call }: Output, turn: ObservedTurn): Trace {
  const { record, reader } = turn;
  if (call?.result?.text.includes('"answered"') || fieldsOf(call?.result?.fields.details).status === 'answered')
    return { stages: [seenAt(reader === 'channel' ? 'sent' : 'shown', 'The reader answered it.', call?.event)] };
  // The page takes the card away when the call ends.
  const closedAt = call?.result ? call.event : Infinity;
  const cards = reader === 'channel' ? [] : turn.evidence(cardResource(record.sessionKey, 'question'));
  const card = cards.find(({ key }) => key < closedAt);
  if (!call?.result && record.state === 'running')
    return {
      stages: [
        {
          ...step('shown', 'waiting', 'The run is blocked until the reader answers.'),
          awaits: 'waiting for the reader’s answer',
        },
      ],
    };
  return {
    stages: [
      card
        ? seenAt('shown', 'The page drew it, and it was not answered.', card.key)
        : step('shown', 'unknown', 'The question was not answered, or seen to be drawn.'),
    ],
  };
}

const isQuestion = ({ type, name }: Part) => type === 'call' && name === 'ask_user';

export const questionKind: OutputKind = {
  name: 'question',
  noun: 'question',
  find: (parts) => ({
    claims: parts.filter((part) => isQuestion(part) || (part.type === 'event' && part.name.startsWith('question.'))),
    outputs: parts.flatMap((part) =>
      isQuestion(part) && !part.call?.failed
        ? { name: 'question', where: 'In a call of ask_user.', predictions: [], call: part.call }
        : [],
    ),
  }),
  trace: { page: trace, channel: trace },
};
