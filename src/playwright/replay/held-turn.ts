import { sendMessage } from '../composer.ts';
import type { Reply } from '../gateway/script.ts';
import type { OpenStage } from '../open-stage.ts';
import { until } from '../wait.ts';

/** A turn whose prompt is sent ahead, and whose model answers only when told. The gateway's second of preparation is then over. */
export interface HeldTurn {
  prompt: string;
  /** Lets the model answer. Resolves to false if the gateway has given up waiting for it. */
  release(): Promise<boolean>;
}

export async function holdTurn(
  { gateway, page, log }: OpenStage,
  prompt: string,
  [first = '', ...rest]: Reply[],
): Promise<HeldTurn> {
  let isAsked = false;
  let answer = () => {};
  const released = new Promise<void>((resolve) => (answer = resolve));
  const held: Reply = async (call) => {
    isAsked = true;
    await released;
    return typeof first === 'function' ? first(call) : first;
  };
  gateway.model.script.set(prompt, [held, ...rest]);
  await sendMessage(page, prompt);
  await until('the gateway to call the model', () => isAsked, 30_000);
  return {
    prompt,
    async release() {
      const isWaiting = log.shownTurns().findLast((turn) => turn.prompt === prompt)?.state === 'running';
      answer();
      return isWaiting;
    },
  };
}
