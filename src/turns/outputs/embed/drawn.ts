import { YOUTUBE_CARD } from '../../../openclaw/embed-target.ts';
import { routeOf } from '../../../openclaw/routes.ts';
import { keyOf } from '../../assemble/evidence.ts';
import type { ObservedTurn } from '../../receipts/observed-turn.ts';
import type { EmbedOutput } from './embed.ts';
import type { DrawnEmbed } from './tracer.ts';

/** Whether a frame holds this embed's document. Undefined if the frame has neither an id nor an address that tells. */
function holds({ id, src }: DrawnEmbed, { preview, target }: EmbedOutput): boolean | undefined {
  if (id === YOUTUBE_CARD) return target?.kind === 'youtube';
  if (id) return id === (preview?.mcpApp?.viewId ?? preview?.viewId);
  if (src && routeOf(src).name !== 'sandbox') return keyOf(routeOf(src)) === keyOf(routeOf(preview?.url ?? ''));
  return undefined;
}

/** Those of a turn's iframes that can only be this embed's. */
export function framesOf(embed: EmbedOutput, all: EmbedOutput[], frames: DrawnEmbed[]): DrawnEmbed[] {
  const others = all.filter((other) => other.target && other.preview !== embed.preview);
  const hasItsTitle = ({ title }: DrawnEmbed) =>
    title === embed.preview?.title && others.every((other) => other.preview?.title !== title);
  return frames.filter((frame) => holds(frame, embed) ?? (!others.length || hasItsTitle(frame)));
}

/** How many of the iframes in this turn's bubbles are for its own embeds. The page can put another turn's widget there. */
export function ownFrameCount(embeds: readonly EmbedOutput[], { bubbles = [], record }: ObservedTurn): number {
  const frames = bubbles.flatMap((bubble) => bubble.frames);
  const foreign = frames.filter((frame) => embeds.every((embed) => holds(frame, embed) === false));
  return frames.length - Math.max(foreign.length, record.strayWidgets.length);
}
