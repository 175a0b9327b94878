import type { Bubble } from '../../events/event.ts';
import type { Release } from '../../openclaw/releases.ts';
import type { Absence } from '../assemble/coverage.ts';
import type { EvidenceOf, Resource } from '../assemble/evidence.ts';
import type { ReadonlyGateway } from '../assemble/gateway.ts';
import type { GatewayLog } from '../assemble/gateway-log.ts';
import type { ReadonlyRecord } from '../assemble/record.ts';
import type { Results } from '../turn.ts';
import type { Finding } from './finding.ts';
import type { Raw } from './raw-text.ts';

/** All that is known of one turn. Reading it changes nothing. */
export interface ObservedTurn {
  readonly record: ReadonlyRecord;
  readonly release: Release;
  readonly raw: Raw;
  readonly gateway: ReadonlyGateway;
  readonly now: number;
  /** The run has only just ended, or has not, so outcomes may still arrive. */
  readonly recent: boolean;
  /** The page may still be loading its files and embeds. */
  readonly mayStillLoad: boolean;
  /** What the page last showed of it, if that is known. */
  readonly bubbles?: Bubble[];
  /** The events are from a kind of file that holds nothing of the page, so the gateway has the last word. */
  readonly endsAtGateway: boolean;
  /** What the page itself did about a resource, oldest first. */
  evidence<R extends Resource>(resource: R): EvidenceOf<R>[];
  /** What the gateway's log says, as far as it has been read. */
  log(): Omit<GatewayLog, 'add'>;
  /** The response to the panel's own question about a resource. */
  asked<R extends Resource>(resource: R): EvidenceOf<R> | undefined;
}

/** What stands between a turn with no finding and a tick. */
export type Reservation =
  /** Something that was not seen, in a sentence. */
  | { unseen: string }
  /** Nothing went wrong, as long as we were looking. */
  | { absence: Absence }
  /** The document of this embed has said nothing bad since this event, as far as we heard. */
  | { embed: string; after: number };

export interface Check {
  /** Completes “… could not be checked”. */
  name: string;
  /** Set if it holds only for replies to the page, or only for those to a channel. */
  only?: 'page' | 'channel';
  /** Gets what the checks before it found. A list that it returns takes the place of that list; `findings` and `reservations` are added. */
  run(
    turn: ObservedTurn,
    results: Readonly<Results>,
  ): Partial<Results> & { findings?: (Finding | undefined)[]; reservations?: Reservation[] };
}
