import type { Bubble } from '../../events/event.ts';
import type { Rules } from '../../openclaw/releases.ts';
import type { Fact } from '../assemble/evidence.ts';
import type { Gateway } from '../assemble/gateway.ts';
import type { TurnRecord } from '../assemble/record.ts';
import type { Raw } from './raw-text.ts';

/** All that is needed to judge one turn. */
export interface Case {
  turn: TurnRecord;
  rules: Rules;
  raw: Raw;
  gateway: Gateway;
  /** The run has only just ended, or has not, so outcomes may still arrive. */
  recent: boolean;
  now: number;
  /** What the page showed of it, if that is known. */
  bubbles?: Bubble[];
  facts(subject: string, options?: { cached: boolean }): Fact[];
}

/** The note for a `shown` step when the page has not said. */
export function unseenNote({ gateway, bubbles }: Case): string {
  if (!gateway.markupKnown) return 'Page state unavailable: this Control UI’s markup is not known.';
  return bubbles?.length
    ? 'Not seen in its bubble.'
    : 'Its bubble has not been seen. The transcript draws only what is on screen.';
}
