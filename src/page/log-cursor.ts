type Request = (cursor: number | undefined) => string | undefined;

/** How far the page has read the gateway's log. */
export class LogCursor {
  #file?: string;
  #cursor?: number;
  /** After a refusal that will not pass, the page does not ask again. */
  #refusal?: string;
  #request?: Request;

  /** Asks for the lines that have not been read. Returns why not, if it cannot. */
  read(request: Request): string | undefined {
    this.#request = request;
    return this.#refusal ?? request(this.#cursor);
  }

  /** `response` is the frame's text, whose megabyte of lines is not parsed a second time. */
  note(response: string, error: string | undefined): void {
    if (error) {
      this.#refusal = response.includes('"code":"UNAVAILABLE"') ? undefined : error;
      return;
    }
    const file = /[{,]"file":"([^"]*)"/.exec(response)?.[1];
    // The log moves to a new file at midnight, in which the old cursor skips the first lines.
    const hasMoved = this.#cursor !== undefined && file !== this.#file;
    this.#file = file;
    this.#cursor = hasMoved ? undefined : Number(/[{,]"cursor":(\d+)/.exec(response)?.[1]) || undefined;
    if (hasMoved) this.#request?.(undefined);
  }
}
