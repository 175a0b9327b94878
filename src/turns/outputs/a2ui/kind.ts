import { fieldsOf } from '../../../general/fields.ts';
import { a2uiFaults } from '../../../normalizer/a2ui.ts';
import { a2uiMessages } from '../../../openclaw/a2ui.ts';
import { quote } from '../../../problems/problem.ts';
import { callsOf, wasRetried } from '../../calls/calls.ts';
import { unseen } from '../../readers/page/view.ts';
import { foretold } from '../../receipts/finding.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { Output, OutputKind, Trace } from '../../receipts/output.ts';
import { failedAt, seenAt, step } from '../../receipts/trail.ts';
import { lastLoad } from '../embed/behaviour.ts';
import { embedsOf } from '../embed/find.ts';

/** The widget's frame is an embed, with its own receipt. This one is for the components in it. */
function onPage({ call }: Output, turn: ObservedTurn): Trace {
  const [fault, ...others] = call ? foretold(a2uiFaults(fieldsOf(call.args)), call) : [];
  if (fault) return { stages: [failedAt('shown', fault, ...others)] };
  const target = embedsOf(turn).own.find(
    (embed) => embed.call === call || (embed.preview && call?.result?.text.includes(embed.name)),
  )?.target;
  const look = target && lastLoad(target, turn)?.look;
  if (!look || look.pending) return { stages: [unseen(turn)] };
  return {
    stages: [
      look.faults.length
        ? step('shown', 'failed', 'Its frame does not show it properly.')
        : seenAt('shown', 'Its frame shows it.', look.event),
    ],
  };
}

export const a2uiKind: OutputKind = {
  name: 'a2ui',
  noun: 'A2UI surface',
  find(_, turn) {
    const calls = callsOf(turn).filter(
      (call) =>
        call.name === 'show_widget' &&
        call.failed === false &&
        !wasRetried(call, turn) &&
        a2uiMessages(fieldsOf(call.args).widget_code),
    );
    const outputs = calls.map((call) => ({
      name: `A2UI of ${quote(String(fieldsOf(call.args).title))}`,
      where: 'In a call of show_widget.',
      predictions: [],
      call,
    }));
    return { claims: [], outputs: turn.reader === 'channel' ? [] : outputs };
  },
  trace: { page: onPage },
};
