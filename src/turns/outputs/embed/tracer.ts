import type { Bubble } from '../../../events/event.ts';
import type { EmbedTarget } from '../../../openclaw/embed-target.ts';
import type { HostedHtml } from '../../../openclaw/facts.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import { type Stage, type Step, step } from '../../receipts/trail.ts';
import type { EmbedDetails } from './embed.ts';

export type DrawnEmbed = Bubble['frames'][number];

/** One embed, and what the page is known to show for it. */
export interface Traced<Target extends EmbedTarget> {
  target: Target;
  /** Its name in a sentence. */
  name: string;
  drawn: DrawnEmbed[];
  /** Its document has reported from the page. */
  hasRun: boolean;
}

/** The HTML that the page was given, the event that last brought it, and the time of the first. */
export type Given = HostedHtml & { document: HostedHtml; event: number; since: number; isApp?: boolean };

/** The page asks again each time that it draws an embed, and may drop it before it asks the sandbox. */
export const givenBy = (hosted: HostedHtml, responses: { key: number; time: number }[]): Given => ({
  ...hosted,
  document: hosted,
  event: responses.at(-1)?.key ?? -1,
  since: responses[0]?.time ?? 0,
});

/** Follows one kind of embed from the gateway to its iframe. */
export interface Tracer<Target extends EmbedTarget> {
  /** `shown` is given where something keeps a loaded document from being shown. */
  trace(
    embed: Traced<Target>,
    turn: ObservedTurn,
  ): { stages: Stage[]; shown?: Stage; html?: Given } & Pick<EmbedDetails, 'checkable' | 'handshake'>;
}

export const pending = (name: Step['name'], { mayStillLoad }: ObservedTurn, note: string): Stage => ({
  ...(mayStillLoad ? step(name, 'waiting', 'The page has not loaded it yet.') : step(name, 'unknown', note)),
  reason: 'unknown/not-loaded',
});
