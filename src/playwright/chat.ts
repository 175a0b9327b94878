import type { Page } from '@playwright/test';
import type { ReportedTurn } from '../files/write/report.ts';
import { sendMessage, stirQueue } from './composer.ts';
import type { Reply, Script } from './gateway/script.ts';
import type { PageLog, Watcher } from './watch.ts';

export interface Chat extends Watcher {
  /** Sends a message in the Control UI, and resolves to its turn once the outcomes are known. Each reply is one call of the model. */
  send(text: string, options?: { replies?: Reply[] }): Promise<ReportedTurn>;
}

const STIR_EVERY = 2000;

/** `script` is the scripted model's, if the gateway has that one. */
export function chatIn(page: Page, log: PageLog, script: Script | undefined): Chat {
  const { turns, nextTurn, capture } = log;
  let awaited = 0;
  return {
    turns,
    nextTurn,
    capture,
    async send(text, { replies } = {}) {
      if (replies && !script) throw new Error('`replies` needs the scripted model, and a gateway given by `url` has its own.');
      if (replies) script?.set(text, replies);
      else script?.delete(text);
      const steers = awaited++ > 0;
      // A page that is navigating cannot be reached, and one that has closed fails the wait below.
      const stirring = setInterval(() => stirQueue(page).catch(() => {}), STIR_EVERY);
      try {
        return await log.nextSentTurn(() => sendMessage(page, text, steers));
      } finally {
        clearInterval(stirring);
        awaited--;
      }
    },
  };
}
