import type { FrameLocator, Page } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import { quote } from '../problems/problem.ts';
import type { Judged } from '../turns/receipts/output.ts';
import { revealing } from '../turns/reveal.ts';
import { scrollToNewest, sendMessage, stirQueue } from './composer.ts';
import { embedFrame } from './embeds.ts';
import type { Reply, Script } from './gateway/script.ts';
import { askPage } from './observe.ts';
import { type AsStep, TURN_ALLOWANCE, unlisted, withoutStep } from './steps.ts';
import type { PageLog, Watcher } from './watch.ts';

export interface Chat extends Watcher {
  /** Sends a message in the Control UI, and resolves to its turn once the outcomes are known. Each reply is one call of the model. */
  send(text: string, options?: { replies?: Reply[] }): Promise<ReportedTurn>;
  /** Does something that starts a turn, such as a click in a widget. `replies` answer the prompt that it sends. */
  nextTurn(action: () => unknown, options?: { replies?: Reply[]; timeout?: number }): Promise<ReportedTurn>;
  /** The document of the newest embed that `toShowEmbed(name)` would mean. */
  embed(name: string): FrameLocator;
}

const STIR_EVERY = 2000;

/** Does what a user would when the page keeps them waiting for a turn. */
export async function stir(page: Page, log: PageLog, turn = log.shownTurns().at(-1)): Promise<void> {
  await stirQueue(page);
  const awaitsPage = ({ stages }: Judged) =>
    stages.some(
      ({ name, status, reason }) =>
        status === 'waiting' && (name === 'loaded' || name === 'shown' || reason === 'unknown/not-loaded'),
    );
  if (!turn || turn.goesOn || !turn.outputs.some(awaitsPage)) return;
  // An embed that has loaded and is still awaited needs to be on screen, where it can draw.
  const awaitsLook = turn.embeds.some(({ stages }) => stages.at(-1)?.reason === 'unknown/look');
  await (awaitsLook ? askPage(page, revealing(turn, log.log)) : scrollToNewest(page));
}

/** `script` is the scripted model's, if the gateway has that one. */
export function chatIn(page: Page, log: PageLog, script: Script | undefined, asStep: AsStep = withoutStep): Chat {
  let awaited = 0;

  async function scripted(replies: Reply[] | undefined, play: () => Promise<ReportedTurn>): Promise<ReportedTurn> {
    if (replies && !script) throw new Error('`replies` needs the scripted model, and a gateway given by `url` has its own.');
    const turn = await play();
    script?.rethrow();
    return turn;
  }

  async function send(text: string, replies: Reply[] | undefined): Promise<ReportedTurn> {
    script?.set(text, replies);
    const steers = awaited++ > 0;
    // A page that is navigating cannot be reached, and one that has closed fails the wait below.
    const stirring = setInterval(() => stir(page, log).catch(() => {}), STIR_EVERY);
    try {
      return await log.nextSentTurn(() => sendMessage(page, text, steers));
    } finally {
      clearInterval(stirring);
      awaited--;
    }
  }

  async function nextTurn(action: () => unknown, replies?: Reply[], timeout?: number): Promise<ReportedTurn> {
    script?.setNext(replies);
    return log.nextTurn(action, { timeout }).finally(() => script?.setNext(undefined));
  }

  return {
    ...log.watcher,
    send: (text, { replies } = {}) =>
      asStep(
        `chat.send ${quote(text)}`,
        () => scripted(replies, () => unlisted(page, () => send(text, replies))),
        TURN_ALLOWANCE,
      ),
    nextTurn: (action, { replies, timeout } = {}) =>
      asStep('chat.nextTurn', () => scripted(replies, () => nextTurn(action, replies, timeout))),
    embed: (name) => embedFrame(page, log.shownTurns(), name),
  };
}
