import fs from 'node:fs/promises';
import path from 'node:path';
import { parseJson } from '../general/fields.ts';
import type { SendReceipt } from '../openclaw/receipts.ts';

/** About 12,000 receipts. The file before it is kept too. */
const LARGEST_FILE = 2 * 1024 * 1024;

/** The newest receipts, one to a line. Reads and writes take turns, and none blocks the gateway. */
export class ReceiptFile {
  readonly #current: string;
  readonly #previous: string;
  readonly #largest: number;
  #last: Promise<unknown> = Promise.resolve();

  constructor(folder: string, largest = LARGEST_FILE) {
    this.#current = path.join(folder, 'receipts.jsonl');
    this.#previous = path.join(folder, 'receipts.previous.jsonl');
    this.#largest = largest;
  }

  add(receipt: SendReceipt): Promise<void> {
    return this.#inTurn(async () => {
      await fs.mkdir(path.dirname(this.#current), { recursive: true, mode: 0o700 });
      // The line break comes first, so that a line which a crash cut short does not spoil the next.
      await fs.appendFile(this.#current, `\n${JSON.stringify(receipt)}`, { mode: 0o600 });
      if ((await fs.stat(this.#current)).size > this.#largest) await fs.rename(this.#current, this.#previous);
    });
  }

  ofRuns(runIds: string[]): Promise<unknown[]> {
    const wanted = new Set(runIds);
    return this.#inTurn(async () => {
      const texts = await Promise.all([this.#previous, this.#current].map((file) => fs.readFile(file, 'utf8').catch(() => '')));
      const lines = texts
        .flatMap((text) => text.split('\n'))
        .filter((line) => wanted.has(/"runId":"([^"]+)"/.exec(line)?.[1] ?? ''));
      return lines.flatMap((line) => parseJson(line) ?? []);
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }
}
