import { Stream } from '../../events/stream.ts';
import type { Copy, TurnRecord } from './record.ts';

export type RunState = 'running' | 'done' | 'aborted' | 'failed';

/** A turn's share of a run: all that the run says from one event until the next share begins. */
export interface Share {
  turn: TurnRecord;
  from: number;
}

/** One execution of the agent. A prompt that is sent while it goes on can steer it, so it may answer several. */
export class Run {
  /** Older releases store an answer without it. */
  id?: string;
  state: RunState = 'done';
  /** In the order of their prompts. */
  shares: Share[];
  /** The model has worked in it. The gateway also opens and closes one for a command, or a prompt that it queues. */
  executed = false;
  /** Its last event. */
  lastEvent = -1;
  /** When frames began to be missed, if no event of it has come since. Its end may be among them. */
  missedSince?: number;
  endedAt?: number;
  /** When the model finished. The run's own end follows at once, unless it cannot be read. */
  modelDoneAt?: number;
  /** The model's last attempt failed. On a channel, the gateway then says that the run was stopped. */
  modelFailed = false;
  /** It has ended, and the page has not yet fetched the history that it then draws. */
  awaitsHistory = false;
  /** The keys of the model's stored messages, in order. */
  readonly said = new Set<string>();
  ending?: { event: number; error?: string; providerError?: string };
  /** The stream and the final hold the answers to all of its prompts. */
  readonly stream = new Stream();
  final?: Copy;
  /** The model's last message, nearly as written. */
  lastMessage?: Copy;
  /** The event in which the gateway said that it could not show the last answer's files. */
  mediaLost?: number;
  /** The references that the gateway's own parser found. */
  readonly announced: { source: string; event: number }[] = [];

  constructor(turn: TurnRecord) {
    this.shares = [{ turn, from: -1 }];
  }

  get turns(): TurnRecord[] {
    return this.shares.map(({ turn }) => turn);
  }

  /** The turn that it is answering now, or answered last. */
  get current(): TurnRecord | undefined {
    return this.shares.at(-1)?.turn;
  }

  /** The turn that it was answering at an event. */
  turnAt(event: number): TurnRecord | undefined {
    return this.shares.findLast(({ from }) => from <= event)?.turn;
  }

  /** What it streamed while it answered one turn. */
  streamedFor(turn: { id: string }): string {
    const { deltas, text } = this.stream;
    if (this.shares.length === 1) return text;
    const at = this.shares.findIndex((share) => share.turn.id === turn.id);
    const lengthBefore = (event = Infinity) => deltas.findLast((delta) => delta.event < event)?.length ?? 0;
    return text.slice(lengthBefore(this.shares[at]?.from), lengthBefore(this.shares[at + 1]?.from)).trimStart();
  }

  finish(state: RunState, time: number): void {
    // A second end event may turn done into failed, never back.
    if (this.state === 'running' || this.state === 'done' || state === 'failed') this.state = state;
    this.endedAt ??= time;
  }
}
