import type { Bubble } from '../../events/event.ts';
import type { Release } from '../../openclaw/releases.ts';
import type { Gap } from '../assemble/coverage.ts';
import type { EvidenceOf, Resource } from '../assemble/evidence.ts';
import type { ReadonlyGateway } from '../assemble/gateway.ts';
import type { GatewayLog } from '../assemble/gateway-log.ts';
import type { ReadonlyRecord } from '../assemble/record.ts';
import type { Judged } from './output.ts';
import type { Raw } from './raw-text.ts';
import type { Need } from './trail.ts';

/** Who gets a reply. Pages before 2026.8.1 read and load files by themselves. */
export type Reader = 'page' | 'olderPage' | 'channel';

/** All that is known of one turn. */
export interface ObservedTurn {
  readonly reader: Reader;
  readonly record: ReadonlyRecord;
  /** The gateway is newer than any release that was run, so our rules may be wrong for it. */
  readonly isUntested: boolean;
  readonly release: Release;
  readonly raw: Raw;
  readonly gateway: ReadonlyGateway;
  readonly now: number;
  /** The outputs of each later run that one of its background tasks started. */
  readonly followUps: { runId?: string; outputs: readonly Judged[]; isAwaited: boolean }[];
  /** The run has only just ended, or has not, so outcomes may still arrive. */
  readonly recent: boolean;
  /** The page may still be loading its files and embeds. */
  readonly mayStillLoad: boolean;
  /** What the page last showed of it, if that is known. */
  readonly bubbles?: Bubble[];
  /** Set for a kind of file that holds nothing of the page: a sentence that says so. */
  readonly lacksPage?: string;
  /** The gap, if any, in which such evidence could have passed unseen. The turn then lists that gap. */
  gapBehind(need: Need): Gap | undefined;
  /** What the page itself did about a resource, oldest first. */
  evidence<R extends Resource>(resource: R): EvidenceOf<R>[];
  /** What the gateway's log says, as far as it has been read. */
  log(): Omit<GatewayLog, 'add' | 'forgetBefore'>;
  /** The response to the panel's own question about a resource. */
  asked<R extends Resource>(resource: R): EvidenceOf<R> | undefined;
}
