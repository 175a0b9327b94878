import type { Fields } from '../../general/fields.ts';
import type { Send } from '../../normalizer/types.ts';
import type { Progress } from '../gateway/find-openclaw.ts';
import type { Installed } from '../gateway/installed.ts';

/** The error with which a channel answers messages of one kind, or else all messages. */
export interface Refusal {
  kind?: Send['kind'];
  code: number;
  description: string;
}

/** The gateway that a stand-in is started for. */
export interface Host {
  installed: Installed;
  /** Its state folder, which exists. */
  state: string;
  progress: Progress;
}

/** A channel's API on loopback, with one reader in a direct chat. */
export abstract class StandIn {
  abstract readonly channel: string;
  /** What the gateway's environment needs to reach it. */
  env: Record<string, string> = {};
  refusal?: Refusal;
  /** How many messages it has refused. */
  refused = 0;
  /** The gateway has begun to listen for the reader's messages. */
  isConnected = false;
  /** Each call that added, changed or deleted a message, in order. */
  readonly calls: string[] = [];
  /** The chat by message id, with nothing for the reader's own messages. An edited draft has its last text. */
  protected readonly chat = new Map<string, Send | undefined>();

  abstract start(host: Host): Promise<this>;
  abstract stop(): Promise<void>;
  /** The gateway's settings for this channel. Nothing that is kept of the user's `own` may lead to the real channel. */
  abstract settings(own: Fields): Fields;
  /** The reader writes to the bot. Resolves to the message's id. */
  abstract write(text: string): Promise<string>;

  /** What the reader has received since one of their messages. */
  sentAfter(messageId: string): Send[] {
    return [...this.chat.values()].slice([...this.chat.keys()].indexOf(messageId)).filter((send) => send !== undefined);
  }

  protected refusalOf(kind: Send['kind']): Refusal | undefined {
    return (this.refusal?.kind ?? kind) === kind ? this.refusal : undefined;
  }
}
