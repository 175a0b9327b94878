import type { ReceiptsFact } from '../../openclaw/facts.ts';
import type { SendReceipt } from '../../openclaw/receipts.ts';
import type { Seen } from './record.ts';

/** A receipt, and the event that brought it. `isLogged`: it was read in the log, so the lines before it were read too. */
export type SeenReceipt = SendReceipt & { event: number; isLogged: boolean };

/** The receipts of our gateway plugin, by run. */
export class SendReceipts {
  readonly #byRun = new Map<string, SeenReceipt[]>();
  /** The last response that the plugin gave about each run. */
  readonly #answers = new Map<string, Seen>();
  /** The gateway's last refusal of the plugin's method. */
  refusal?: Seen;
  /** The newest receipt that was read in the log, which shows how far that log goes. */
  newestLogged?: Seen;

  add(receipts: SendReceipt[], event: number, isLogged: boolean): void {
    for (const receipt of receipts) {
      if (isLogged && receipt.time > (this.newestLogged?.time ?? 0)) this.newestLogged = { event, time: receipt.time };
      const known = this.of(receipt.runId);
      const same = known.find(
        ({ time, messageId, letters }) => time === receipt.time && messageId === receipt.messageId && letters === receipt.letters,
      );
      if (!same)
        this.#byRun.set(
          receipt.runId,
          [...known, { ...receipt, event, isLogged }].sort((a, b) => a.time - b.time),
        );
      else if (isLogged && !same.isLogged) Object.assign(same, { event, isLogged });
    }
  }

  addAnswer({ runIds, receipts, error }: ReceiptsFact, { event, time }: Seen): void {
    this.add(receipts, event, false);
    for (const runId of runIds) this.#answers.set(runId, { event, time });
    this.refusal = error ? { event, time } : undefined;
  }

  of(runId = ''): SeenReceipt[] {
    return this.#byRun.get(runId) ?? [];
  }

  answerAbout(runId = ''): Seen | undefined {
    return this.#answers.get(runId);
  }

  forgetBefore(first: number): void {
    for (const [runId, { event }] of this.#answers) if (event < first) this.#answers.delete(runId);
    for (const [runId, receipts] of this.#byRun) if (receipts.every(({ event }) => event < first)) this.#byRun.delete(runId);
  }
}
