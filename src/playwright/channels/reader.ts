import type { ReportedTurn } from '../../files/write/report.ts';
import type { Send } from '../../normalizer/types.ts';
import { quote } from '../../problems/problem.ts';
import type { Reply, Script } from '../gateway/script.ts';
import { type AsStep, TURN_ALLOWANCE, withoutStep } from '../steps.ts';
import { until } from '../wait.ts';
import type { PageLog } from '../watch.ts';
import type { Refusal, StandIn } from './stand-in.ts';

export interface ChannelReader {
  /**
   * A user of the channel writes to the gateway. `sent` is what the channel's stand-in accepted for them.
   * With `refuse`, it answers messages of that kind, or else all, with that error.
   */
  send(text: string, options?: { replies?: Reply[]; refuse?: Refusal }): Promise<{ turn: ReportedTurn; sent: Send[] }>;
}

/** The page has to show the main session. */
export function channelReader(log: PageLog, standIn: StandIn, script: Script, asStep: AsStep = withoutStep): ChannelReader {
  const send: ChannelReader['send'] = async (text, { replies, refuse } = {}) => {
    script.set(text, replies);
    await until(`the gateway to connect to ${standIn.channel}`, () => standIn.isConnected);
    standIn.refusal = refuse;
    let messageId = '';
    try {
      const turn = await log.turnAfter(
        async () => (messageId = await standIn.write(text)),
        (begun) => begun.find(({ channel }) => channel?.messageId === messageId),
      );
      script.rethrow();
      return { turn, sent: standIn.sentAfter(messageId) };
    } finally {
      standIn.refusal = undefined;
    }
  };
  return { send: (text, options) => asStep(`${standIn.channel}.send ${quote(text)}`, () => send(text, options), TURN_ALLOWANCE) };
}
