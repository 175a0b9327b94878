import { promptKey } from '../../events/ask.ts';
import type { ViewEvent } from '../../events/event.ts';
import type { Settings } from '../checks/model.ts';
import { TurnRecord } from './record.ts';

export interface Origin {
  sessionKey: string;
  time: number;
  event: number;
  settings: Settings;
}

/** Finds the turn that a run, a message or a bubble belongs to. */
export class TurnIndex {
  readonly all = new Map<string, TurnRecord>();
  readonly #byRun = new Map<string, TurnRecord>();
  readonly #byMessage = new Map<string, TurnRecord>();
  readonly #byPrompt = new Map<string, TurnRecord[]>();
  readonly #newestLive = new Map<string, TurnRecord>();

  run(runId: string | undefined): TurnRecord | undefined {
    return runId === undefined ? undefined : this.#byRun.get(runId);
  }

  message(sessionKey: string, key: string | undefined): TurnRecord | undefined {
    return this.#byMessage.get(`${sessionKey} ${key}`);
  }

  newestLive(sessionKey: string): TurnRecord | undefined {
    return this.#newestLive.get(sessionKey);
  }

  create(id: string, { sessionKey, time, event, settings }: Origin, runId?: string): TurnRecord {
    const turn = this.all.get(id) ?? new TurnRecord(id, sessionKey, time, event, settings);
    this.all.set(id, turn);
    if (runId) {
      turn.runId = runId;
      this.#byRun.set(runId, turn);
    }
    return turn;
  }

  markLive(turn: TurnRecord): void {
    turn.live = true;
    this.#newestLive.set(turn.sessionKey, turn);
  }

  addMessage(turn: TurnRecord, key: string): void {
    this.#byMessage.set(`${turn.sessionKey} ${key}`, turn);
  }

  setPrompt(turn: TurnRecord, prompt: string | undefined, id?: string): void {
    if (id) {
      turn.promptId = id;
      this.addMessage(turn, id);
    }
    if (turn.prompt !== undefined || prompt === undefined) return;
    turn.prompt = prompt;
    const key = `${turn.sessionKey} ${promptKey(prompt)}`;
    const same = this.#byPrompt.get(key);
    if (same) same.push(turn);
    else this.#byPrompt.set(key, [turn]);
  }

  /** Older Control UIs put no id on a bubble, so the user's words have to serve. */
  shownIn(view: ViewEvent, sessionKey: string): TurnRecord | undefined {
    const ids = [...view.bubbles.map(({ entryId }) => entryId), view.promptId].filter((id) => id !== undefined);
    const byId = ids.map((id) => this.message(sessionKey, id)).find(Boolean);
    return ids.length ? byId : this.#byPrompt.get(`${sessionKey} ${view.prompt}`)?.at(-1 - view.repeats);
  }
}
