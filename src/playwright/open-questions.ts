import type { Ask } from '../events/ask.ts';
import type { TraceEvent } from '../events/event.ts';
import { QUESTIONS } from '../openclaw/questions.ts';

/** The method of the answer to each question that is asked unprompted. The others are answered over HTTP. */
const METHODS: Partial<Record<Ask['ask'], string>> = {
  log: QUESTIONS.log().method,
  receipts: QUESTIONS.receipts([]).method,
  apps: QUESTIONS.apps('').method,
  'stored-text': QUESTIONS.message('', '').method,
};
const HTTP = 'http';

/** Our questions that have had no answer. An open panel asks the same page, so only an answer of the right kind counts. */
export class OpenQuestions {
  #awaited: string[] = [];

  get isEmpty(): boolean {
    return !this.#awaited.length;
  }

  add(questions: Ask[]): void {
    this.#awaited.push(...questions.map(({ ask }) => METHODS[ask] ?? HTTP));
  }

  clear(): void {
    this.#awaited = [];
  }

  notice(event: TraceEvent): void {
    if (event.kind === 'page' || event.kind === 'socket') this.clear();
    if (event.kind === 'refusal') this.#awaited.shift();
    if (event.kind === 'http' && event.asked) this.#close(HTTP);
    if (event.kind === 'frame' && event.asked && event.type === 'res') this.#close(event.name);
  }

  #close(method: string): void {
    const index = this.#awaited.indexOf(method);
    if (index >= 0) this.#awaited.splice(index, 1);
  }
}
