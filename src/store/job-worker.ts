/** Does one job at a time off the panel's thread. The worker starts with the first, and can be stopped in the middle of one. */
export class JobWorker<Job, Result> {
  readonly #start: () => Worker;
  #worker?: Worker;
  #settle?: (result: Result | undefined) => void;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  /** Stops any job that is still running. Resolves to nothing if this one is stopped in turn, or fails. */
  run(job: Job): Promise<Result | undefined> {
    this.stop();
    this.#worker ??= this.#start();
    this.#worker.onmessage = ({ data }) => this.#finish(data);
    this.#worker.onerror = () => this.stop();
    this.#worker.postMessage(job);
    return new Promise((resolve) => (this.#settle = resolve));
  }

  stop(): void {
    if (!this.#settle) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish(undefined);
  }

  #finish(result: Result | undefined): void {
    this.#settle?.(result);
    this.#settle = undefined;
  }
}
