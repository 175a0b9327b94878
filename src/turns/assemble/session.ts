import type { StoredMessage } from '../../openclaw/messages.ts';
import type { TurnRecord } from './record.ts';

/** What is known of one conversation. */
export class Session {
  readonly key: string;
  /** Changes when an older release starts the session afresh. */
  id?: string;
  /** The turn of each stored message, and the event in which the message was first seen. */
  readonly messages = new Map<string, { turn: TurnRecord; firstSeen: number }>();
  /** Turns that were seen while they ran, oldest first. */
  live: TurnRecord[] = [];
  /** The page has fetched its history. */
  isListed = false;
  /** The event with which a run of it was last seen to start. */
  lastStart = -1;
  /** Turns that began before this event may rightly be gone from history. */
  rewrittenAt = -1;
  /** A turn made from pushed messages that name no run. The next unknown run is theirs. */
  unclaimed?: TurnRecord;
  /** The messages that were pushed since the last prompt and fit neither a prompt nor a run. */
  strays: StoredMessage[] = [];
  /** The turn of the last message read from a transcript file. */
  lastRead?: TurnRecord;
  /** Turns by the key of their prompt, for pages that put no id on a bubble. */
  readonly byPrompt = new Map<string, TurnRecord[]>();

  constructor(key: string) {
    this.key = key;
  }

  turnOf(messageKey: string | undefined): TurnRecord | undefined {
    return messageKey === undefined ? undefined : this.messages.get(messageKey)?.turn;
  }

  assign(messageKey: string, turn: TurnRecord, event: number): void {
    const known = this.messages.get(messageKey);
    if (known) known.turn = turn;
    else this.messages.set(messageKey, { turn, firstSeen: event });
  }

  forget(gone: ReadonlySet<TurnRecord>): void {
    const stays = (turn: TurnRecord) => !gone.has(turn);
    for (const [key, { turn }] of this.messages) if (gone.has(turn)) this.messages.delete(key);
    for (const [key, turns] of this.byPrompt) {
      if (turns.some(stays)) this.byPrompt.set(key, turns.filter(stays));
      else this.byPrompt.delete(key);
    }
    this.live = this.live.filter(stays);
    this.strays = this.strays.filter(({ key }) => this.messages.has(key));
    if (this.unclaimed && gone.has(this.unclaimed)) this.unclaimed = undefined;
  }
}
