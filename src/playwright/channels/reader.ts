import type { ReportedTurn } from '../../files/write/report.ts';
import type { Send } from '../../normalizer/types.ts';
import { quote } from '../../problems/problem.ts';
import type { Reply, Script } from '../gateway/script.ts';
import { type AsStep, TURN_ALLOWANCE, withoutStep } from '../steps.ts';
import { until } from '../wait.ts';
import type { PageLog } from '../watch.ts';
import type { BotApi, Refusal } from './telegram.ts';

export interface Telegram {
  /**
   * A Telegram user writes to the gateway. `sent` is what the stand-in for the Bot API took for them. With `refuse`, it
   * answers messages of that kind, or else all, with that error.
   */
  send(text: string, options?: { replies?: Reply[]; refuse?: Refusal }): Promise<{ turn: ReportedTurn; sent: Send[] }>;
}

/** The page has to show the main session. */
export function telegramIn(log: PageLog, botApi: BotApi, script: Script, asStep: AsStep = withoutStep): Telegram {
  const send: Telegram['send'] = async (text, { replies, refuse } = {}) => {
    script.set(text, replies);
    await until('the gateway to ask Telegram for messages', () => botApi.isPolled);
    botApi.refusal = refuse;
    let messageId = 0;
    try {
      const turn = await log.turnAfter(
        () => (messageId = botApi.write(text)),
        (begun) => begun.find(({ channel }) => channel?.messageId === String(messageId)),
      );
      script.rethrow();
      return { turn, sent: botApi.sentAfter(messageId) };
    } finally {
      botApi.refusal = undefined;
    }
  };
  return { send: (text, options) => asStep(`telegram.send ${quote(text)}`, () => send(text, options), TURN_ALLOWANCE) };
}
