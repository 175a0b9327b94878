import type { Bubble } from '../../events/event.ts';
import type { Release } from '../../openclaw/releases.ts';
import type { EvidenceOf, Resource } from '../assemble/evidence.ts';
import type { ReadonlyGateway } from '../assemble/gateway.ts';
import type { ReadonlyRecord } from '../assemble/record.ts';
import type { Finding } from './finding.ts';
import type { Raw } from './raw-text.ts';
import type { Results } from './turn.ts';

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
  /** What the page itself did about a resource, oldest first. */
  evidence<R extends Resource>(resource: R): EvidenceOf<R>[];
  /** The response to the panel's own question about a resource. */
  asked<R extends Resource>(resource: R): EvidenceOf<R> | undefined;
  /** Events have been missed at some time. */
  readonly hasGap: boolean;
  /** Whether missed events may have undone what this one shows. */
  mayHaveHealed(event: number): boolean;
}

export interface Check {
  /** Completes “… could not be checked”. */
  name: string;
  /** The resources that it reads evidence of. Reading any other is an error. */
  needs?(turn: ObservedTurn, results: Readonly<Results>): Resource[];
  /** Gets what the checks before it found. A list that it returns takes the place of that list; `findings` are added. */
  run(turn: ObservedTurn, results: Readonly<Results>): Partial<Results> & { findings?: (Finding | undefined)[] };
}

export const MAY_HAVE_HEALED = 'Later events were missed, so it may have healed.';
