import type { Fields } from '../../../general/fields.ts';
import { fieldsOf, stringOf } from '../../../general/fields.ts';
import { channelRulesOf } from '../../../normalizer/channels/channel-rules.ts';
import { buttonsOf, presentationBlocks, presentationFaults } from '../../../normalizer/presentation.ts';
import { failureFinding } from '../../calls/tool-failure.ts';
import { callStage } from '../../readers/channel/message-calls.ts';
import { foretold, inferred } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { failedAt } from '../../receipts/trail.ts';

const factsOf = (args: Fields) =>
  presentationBlocks(args).map((block) =>
    [
      block.type,
      buttonsOf(block)
        .map(({ label }) => label)
        .join(', ') || stringOf(block.caption),
    ]
      .filter(Boolean)
      .join(': '),
  );

function onPage({ call }: Output): Trace {
  const what = 'The message has presentation blocks, and the web chat draws none of them.';
  const dropped = call ? foretold(presentationFaults(fieldsOf(call.args), undefined), call) : [];
  return {
    stages: [
      failedAt(
        'shown',
        inferred('presentation/not-drawn', { what, effect: 'The reader gets only its text.', events: [call?.event] }),
        ...dropped,
      ),
    ],
    details: { facts: factsOf(fieldsOf(call?.args)) },
  };
}

function onChannel({ call }: Output, turn: ObservedTurn): Trace {
  if (!call) return { stages: [] };
  const args = fieldsOf(call.args);
  const [fault, ...others] = foretold(
    presentationFaults(args, channelRulesOf(stringOf(args.channel) ?? turn.record.channel?.name)),
    call,
  );
  return { stages: [fault ? failedAt('gateway', fault, ...others) : callStage(call, turn)], details: { facts: factsOf(args) } };
}

/** The buttons, tables and other blocks of a call of the message tool. */
export const presentationKind: OutputKind = {
  name: 'presentation',
  noun: 'presentation',
  find(parts, turn) {
    const claims = parts.filter(({ type, name }) => type === 'argument' && name === 'presentation');
    const calls = claims.flatMap(({ call }) => (call?.message && call.result && !failureFinding(call, turn) ? call : []));
    return {
      claims: parts.filter((part) => claims.includes(part) || (part.type === 'call' && calls.some((call) => call === part.call))),
      outputs: calls.map((call) => ({
        name: 'presentation blocks',
        where: 'In a call of the message tool.',
        predictions: [],
        call,
      })),
    };
  },
  trace: { page: onPage, olderPage: onPage, channel: onChannel },
};
